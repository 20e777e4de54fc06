//! Rules about running script, and about script tests.

modlang_base::rules! {
    /// While it ran, script did something that the game writes to its error log.
    ///
    /// It read a variable that is not set, changed to a scope that does not exist, used a flag in a scope of the
    /// wrong type, or left out a field. The game goes on with 0 or `no`, and so does the interpreter. Taking the
    /// remainder of a division by zero crashes the game, so that is an error.
    SCRIPT_ERROR = Warning "clausewitz/script-error" {
        path: "tests/cost.txt",
        bad: "test = {\n\tworld = { country:a = { } }\n\tscope = country:a\n\texpect = { check_variable = { which = cost value < 5 } }\n}\n",
        good: "test = {\n\tworld = { country:a = { variables = { cost = 2 } } }\n\tscope = country:a\n\texpect = { check_variable = { which = cost value < 5 } }\n}\n",
    }

    /// The interpreter cannot do what the game does here, so a test or a weight may come out wrong.
    ///
    /// A block that holds script has a key that is no scope of the world, such as an undeclared `GER`, or an effect whose
    /// workings only the game knows; it is recorded as a leaf, and nothing in it runs. Or two words are compared by order,
    /// and the comparison is false. Lists, arrays and some fields of iterators are not followed either.
    NOT_JUDGED = Warning "clausewitz/not-judged" {
        path: "tests/war.txt",
        bad: "test = {\n\tworld = { country:ENG = { } }\n\tscope = country:ENG\n\texpect = { NOT = { GER = { has_war = yes } } }\n}\n",
        good: "test = {\n\tworld = { country:ENG = { } country:GER = { } }\n\tscope = country:ENG\n\texpect = { NOT = { GER = { has_war = yes } } }\n}\n",
    }

    /// A script test is not written as the format asks.
    ///
    /// It has a key that the format lacks, or names an object, an event or an option that does not exist. Such a
    /// test is not run and counts as failed, since a slip could otherwise make it pass without testing anything.
    INVALID_TEST = Error "clausewitz/invalid-test" {
        path: "tests/size.txt",
        bad: "test = {\n\tworld = { country:a = { num_pops = 40 } }\n\tscope = country:a\n\texpekt = { num_pops < 50 }\n}\n",
        good: "test = {\n\tworld = { country:a = { num_pops = 40 } }\n\tscope = country:a\n\texpect = { num_pops < 50 }\n}\n",
    }

    /// A script test failed.
    ///
    /// What it expects did not hold, the option that it chooses was not allowed, or the script was stopped by an
    /// error. `modlang clausewitz test` shows which triggers held and which did not.
    TEST_FAILED = Error "clausewitz/test-failed" {
        path: "tests/size.txt",
        bad: "test = {\n\tworld = { country:a = { num_pops = 40 } }\n\tscope = country:a\n\texpect = { num_pops > 50 }\n}\n",
        good: "test = {\n\tworld = { country:a = { num_pops = 40 } }\n\tscope = country:a\n\texpect = { num_pops < 50 }\n}\n",
    }
}
