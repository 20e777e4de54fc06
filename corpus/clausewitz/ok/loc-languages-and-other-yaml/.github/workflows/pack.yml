name: pack
on: [push]
