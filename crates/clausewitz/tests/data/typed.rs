//! Script to and from Rust types.

use std::borrow::Cow;

use clausewitz::data::{self, Compared};
use clausewitz::{Color, ColorSpace, Date, Fixed, Game, Operator, Options};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Debug)]
struct Holder<T> {
    a: T,
}

fn read<'de, T: Deserialize<'de>>(text: &'de str) -> T {
    data::from_slice::<Holder<T>>(text.as_bytes()).unwrap().a
}

fn error<'de, T: Deserialize<'de> + std::fmt::Debug>(text: &'de str) -> String {
    data::from_slice::<Holder<T>>(text.as_bytes()).unwrap_err().to_string()
}

#[derive(Serialize, Deserialize, Debug, PartialEq, Default)]
#[serde(default)]
struct Point {
    x: i32,
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Step {
    Technology(String),
    Level(u32),
    Stop,
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Tech {
    technology: String,
    level: u32,
}

#[test]
fn a_vec_takes_a_list_or_every_value_of_its_key() {
    assert_eq!(read::<Vec<u8>>("a=1 b={ a=9 } a=2"), [1, 2]);
    assert_eq!(read::<Vec<u8>>("a={ 1 2 } a={ } a={ 3 }"), [1, 2, 3]);
    assert_eq!(read::<Vec<Vec<u8>>>("a={ 1 2 } b=0 a={ 3 }"), [vec![1, 2], vec![3]]);
    assert_eq!(read::<Vec<Vec<u8>>>("a={ { 1 } { } }"), [vec![1], vec![]]);
    assert_eq!(read::<Vec<Point>>("a={ x=1 }"), [Point { x: 1 }]);
    assert_eq!(
        read::<Vec<Point>>("a={ { x=1 } { x=2 } }"),
        read::<Vec<Point>>("a={ x=1 } a={ x=2 }")
    );
    assert_eq!(read::<Vec<Point>>("a={ } a={ x=2 }"), [Point { x: 0 }, Point { x: 2 }]);
    assert_eq!(read::<Vec<Point>>("a={ }"), []);
    assert_eq!(
        read::<Option<Vec<Option<u8>>>>("a={ 1 none } a=2"),
        Some(vec![Some(1), None, Some(2)])
    );
    assert_eq!(read::<Vec<Option<Point>>>("a={ none { x=1 } }"), [None, Some(Point { x: 1 })]);
    assert_eq!(read::<Vec<(u8, Point)>>("a={ { 13 { x=1 } } }"), [(13, Point { x: 1 })]);
    assert_eq!(read::<Vec<Color>>("a={ 1 2 3 } a=hsv { 0 0 1 }").len(), 2);
}

#[test]
fn order_is_kept_across_keys() {
    let text = "a={ technology=t level=1 technology=u level=2 }";
    assert_eq!(read::<Vec<(&str, &str)>>(text)[1..3], [("level", "1"), ("technology", "u")]);
    assert_eq!(read::<Vec<Step>>(text)[1..3], [Step::Level(1), Step::Technology("u".into())]);
    let by_key: IndexMap<i32, Vec<u8>> = read("a={ 7=1 -2=2 7=3 \"5\"=4 -2=5 }");
    assert_eq!(Vec::from_iter(by_key), [(7, vec![1, 3]), (-2, vec![2, 5]), (5, vec![4])]);
}

#[test]
fn text_is_borrowed_unless_it_needs_decoding() {
    #[derive(Deserialize)]
    struct Names<'a> {
        #[serde(borrow)]
        plain: Cow<'a, str>,
        #[serde(borrow, rename = "é")]
        accented: Cow<'a, str>,
    }
    let options = Options::new().with_game(Game::Eu4);
    let names: Names = data::from_slice_with(b"plain=\"a b\" \xe9=\"\xfc\\\"\"", &options).unwrap();
    assert!(matches!(names.plain, Cow::Borrowed("a b")) && names.accented == "ü\"");
    assert_eq!(read::<&str>("\u{feff}a=\"é\\n\""), "é\\n");
}

#[test]
fn errors_name_the_path_and_the_line() {
    type Countries = IndexMap<u32, Point>;
    assert_eq!(
        error::<Countries>("a={\n7={\nx=big }}"),
        "line 3, a/7/x: expected an integer, found `big`"
    );
    assert_eq!(
        error::<Vec<u8>>("a=1\nb=2\na=300"),
        "line 3, a: invalid value: integer `300`, expected u8"
    );
    assert_eq!(error::<Tech>("b=1\na={ level=1 }"), "line 2, a: missing field `technology`");
    assert_eq!(error::<Date>("a=1.13.1"), "line 1, a: expected a date, found `1.13.1`");
    assert_eq!(error::<[u8; 1]>("a={ 1 2 }"), "line 1, a: expected 1 value, found more");
    assert!(error::<u8>("a=1\na=2").starts_with("line 2, a: `a` is given more than once"));
    assert!(error::<u8>("a>1").contains("Compared"));
    assert_eq!(error::<u8>("b={\n\tc=1\na=1"), "line 2: a `}` is missing");
    assert!(error::<u8>("EU4bin\x01").contains("binary"));
}

#[test]
fn a_value_survives_being_written_and_read() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Country {
        name: String,
        heir: Option<String>,
        founded: Date,
        share: Fixed,
        color: Color,
        size: Compared<f32>,
        ids: Vec<u64>,
        #[serde(with = "data::repeated")]
        core: Vec<u32>,
        point: Vec<Point>,
        steps: Vec<Step>,
        #[serde(with = "data::records")]
        tech: Vec<Tech>,
        rivals: IndexMap<u32, Option<bool>>,
    }
    let country = Country {
        name: "New \"Rome\"".into(),
        heir: None,
        founded: Date::new(-43, 3, 15).unwrap(),
        share: Fixed::parse("0.125").unwrap(),
        color: Color::new(ColorSpace::Hsv, [0.5, 0.25, 1.0]),
        size: Compared { operator: Operator::Less, value: 0.1 },
        ids: vec![1, u64::MAX],
        core: vec![4, 5],
        point: vec![Point { x: 1 }, Point { x: -2 }],
        steps: vec![Step::Level(1), Step::Stop],
        tech: ["a", "b"].map(|name| Tech { technology: name.into(), level: 2 }).into(),
        rivals: [(9, Some(true)), (3, None)].into(),
    };
    let text = String::from_utf8(data::to_vec(&country).unwrap()).unwrap();
    let expected = r#"name = "New \"Rome\""
founded = -43.3.15
share = 0.125
color = hsv { 0.5 0.25 1 }
size < 0.1
ids = { 1 18446744073709551615 }
core = 4
core = 5
point = { x = 1 }
point = { x = -2 }
steps = {
	level = 1 stop
}
tech = {
	technology = a
	level = 2
	technology = b
	level = 2
}
rivals = {
	9 = yes
	3 = none
}
"#;
    assert_eq!(text, expected);
    assert_eq!(data::from_slice::<Country>(text.as_bytes()).unwrap(), country);
    let json = serde_json::to_string(&country).unwrap();
    assert_eq!(serde_json::from_str::<Country>(&json).unwrap(), country);
    let tape = clausewitz::parse(text.as_bytes()).tree;
    assert_eq!(data::from_block::<Country>(tape.root()).unwrap(), country);
}

#[test]
fn untagged_enums_and_flattened_structs_work() {
    #[derive(Deserialize, Debug, PartialEq)]
    #[serde(untagged)]
    enum Cost {
        Flat(f64),
        Variable(String),
        Scaled { base: f64 },
    }
    #[derive(Deserialize)]
    struct Outer {
        #[serde(flatten)]
        point: Point,
    }
    let costs = [Cost::Flat(1.5), Cost::Variable("@x".into()), Cost::Scaled { base: 2.0 }];
    assert_eq!(read::<Vec<Cost>>("a=1.5 a=@x a={ base=2 }"), costs);
    assert_eq!(read::<Outer>("a={ x=3 y=no }").point.x, 3);
}
