//! Faults in the markup and the `%` lines.

use super::PATH;

modlang_base::rules! {
    /// A tag, a quote or a comment is malformed, or an element is not closed.
    ///
    /// Effect files are looser than XML, but each element needs its end, each value its quotes, and the
    /// file an `<effect>` around it all. Stray text or a comment inside a tag is only a warning.
    MARKUP = Error "effect/markup" {
        path: PATH,
        bad: effect!(r#"<param name="radius" default="8">"#),
        good: effect!(r#"<param name="radius" default="8" />"#),
    }

    /// An element is not one that its parent is known to hold.
    ///
    /// It is most likely misspelt or misplaced, and then has no effect. An unknown behaviour of a
    /// spawner that is like no known one is only a note.
    UNKNOWN_ELEMENT = Warning "effect/unknown-element" {
        path: PATH,
        bad: effect!(r#"<trail> <pos-yx value="i" /> </trail>"#),
        good: effect!(r#"<trail> <pos-y value="i" /> </trail>"#),
    }

    /// An attribute is not one that its element is known to take.
    ///
    /// It is most likely misspelt, and then has no effect.
    UNKNOWN_ATTRIBUTE = Warning "effect/unknown-attribute" {
        path: PATH,
        bad: sprite!(r#"size-x="2""#),
        good: sprite!(r#"scale-x="2""#),
    }

    /// An attribute, or a child that holds a value, is given twice.
    ///
    /// The game loads the file, but which of the two it takes is not known. The timeline takes the
    /// first.
    DUPLICATE_ATTRIBUTE = Warning "effect/duplicate-attribute" {
        path: PATH,
        bad: sprite!(r#"angle="0" angle="pi""#),
        good: sprite!(r#"angle="pi""#),
    }

    /// An element lacks the attribute that holds its value.
    ///
    /// The children of a light or a trail give their value in `value`, and a param needs a `name`.
    /// Without it the element sets nothing.
    MISSING_VALUE = Warning "effect/missing-value" {
        path: PATH,
        bad: effect!(r#"<light> <color-a ="1" /> </light>"#),
        good: effect!(r#"<light> <color-a value="1" /> </light>"#),
    }

    /// A plain value is not the number, flag or colour that belongs there.
    ///
    /// A frame's `time` and text, a param's `default`, and `start`, `delay` and `loopback` are plain
    /// numbers, in which the game works out no expression. The timeline leaves such a value out.
    BAD_VALUE = Warning "effect/bad-value" {
        path: PATH,
        bad: effect!(r#"<sprite> <frame time="rand(u) * 500">0 0 8 8</frame> </sprite>"#),
        good: effect!(r#"<sprite> <frame time="250">0 0 8 8</frame> </sprite>"#),
    }

    /// A list has too few or too many values.
    ///
    /// A position or a direction has three values with `;` between them, `color-mul` four, and a
    /// light's `scale` two. A spawner's colour has three or four, with blanks between them.
    LIST_LENGTH = Warning "effect/list-length" {
        path: PATH,
        bad: effect!(r#"<particle_spawner pos="0; 8" />"#),
        good: effect!(r#"<particle_spawner pos="0; 8; 0" />"#),
    }

    /// An `<effect>` lies inside another.
    ///
    /// A file has one, as its root. Whether the game plays what is in the inner one is not known; the
    /// timeline does.
    NESTED_EFFECT = Warning "effect/nested-effect" {
        path: PATH,
        bad: effect!("<effect> <light /> </effect>"),
        good: effect!("<light />"),
    }

    /// A param is declared twice.
    ///
    /// Which default the game takes is not known. The timeline takes the first.
    DUPLICATE_PARAM = Warning "effect/duplicate-param" {
        path: PATH,
        bad: effect!(
            r#"<param name="radius" default="8" />"#,
            r#"<param name="radius" default="4" />"#
        ),
        good: effect!(r#"<param name="radius" default="8" />"#),
    }

    /// A line starts with `%` but is no known directive.
    ///
    /// It is usually meant as a comment, which starts with `%//`. The line is skipped. A condition of
    /// no known form counts as true.
    UNKNOWN_DIRECTIVE = Warning "effect/unknown-directive" {
        path: PATH,
        bad: effect!(r#"%pos-y="8""#),
        good: effect!(r#"%//pos-y="8""#),
    }

    /// A directive lacks its partner or its name.
    ///
    /// Each `%if` needs an `%endif` and each `%defblock` an `%endblock`, in the same file. Otherwise
    /// the wrong lines are left out.
    BAD_DIRECTIVE = Error "effect/bad-directive" {
        path: PATH,
        bad: effect!("%if GFX_VFX_HIGH", "<light />"),
        good: effect!("%if GFX_VFX_HIGH", "<light />", "%endif"),
    }

    /// An `%include` names a file that cannot be read.
    ///
    /// The path starts at the game's root. A file that is not in the mod may be in the base game, so it
    /// is only a note unless the base game's files are supplied.
    MISSING_INCLUDE = Error "effect/missing-include" {
        path: PATH,
        bad: effect!(r#"%include "../../glow.inc""#),
        good: effect!(r#"%include "effects/glow.inc""#),
        beside: [("effects/glow.inc", "<light />\n")],
    }

    /// A `%block` names no block.
    ///
    /// Its `%defblock` must come earlier, in the same file or an included one.
    UNKNOWN_BLOCK = Error "effect/unknown-block" {
        path: PATH,
        bad: effect!("%defblock Glow", "<light />", "%endblock", "%block Glwo"),
        good: effect!("%defblock Glow", "<light />", "%endblock", "%block Glow"),
    }

    /// A `%block` has more or fewer arguments than its `%defblock`.
    ///
    /// With too few, a `%%NAME%%` in the block has nothing to stand for. Too many is only a warning,
    /// and usually means that an argument with blanks lacks its quotes.
    BLOCK_ARGUMENTS = Error "effect/block-arguments" {
        path: PATH,
        bad: effect!(
            "%defblock Glow X",
            r#"<light pos-x="%%X%%" />"#,
            "%endblock",
            "%block Glow"
        ),
        good: effect!(
            "%defblock Glow X",
            r#"<light pos-x="%%X%%" />"#,
            "%endblock",
            "%block Glow 8"
        ),
    }

    /// The file is saved as UTF-16.
    ///
    /// Effect files are plain 8-bit text. Save it as UTF-8.
    ENCODING = Error "effect/encoding" {
        path: PATH,
        bad: "⟨UTF-16⟩<effect />\n",
        good: "<effect />\n",
    }

    /// The input passes one of this checker's limits.
    ///
    /// The limits lie far above what real mods bring. The message names the one that was passed. A file
    /// that includes itself, or a block that uses itself, ends here too.
    LIMIT = Error "effect/limit" {
        path: PATH,
        bad: sprite!(r#"color-a="⟨200×(⟩1⟨200×)⟩""#),
        good: sprite!(r#"color-a="1""#),
    }
}
