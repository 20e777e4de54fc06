<light pos-x="(1 - t" />
