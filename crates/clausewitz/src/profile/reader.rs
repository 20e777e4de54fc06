//! Reads a profile's tables. They are part of the crate, so a fault in one is a bug, which a test finds.

use rustc_hash::FxHashMap;

use super::folders::Layout;
use super::words::Words;
use super::{
    Bare, Definer, Fields, Folder, Holds, Keyword, Kind, KindRules, Naming, Part, Usage, Winner,
};
use crate::{Entry, Item, Value};

#[derive(Default)]
pub(super) struct Tables {
    pub stages: Vec<&'static str>,
    pub layout: Layout,
    pub variables_folder: &'static str,
    pub words: Words,
    /// The words of each of the [`Fields`].
    pub fields: [Vec<&'static str>; Fields::Count as usize + 1],
    pub folders: Vec<Folder>,
    pub kinds: FxHashMap<Kind, KindRules>,
    pub definers: Vec<Definer>,
    pub prefixes: FxHashMap<&'static str, Kind>,
    /// The last words of a list's name, and the type of its members. The first that fits counts.
    pub members: Vec<(&'static str, &'static str)>,
}

/// One entry of a table.
#[derive(Clone, Copy)]
struct Row<'t> {
    table: &'static str,
    entry: Entry<'t>,
}

impl Tables {
    pub fn read(tables: &[&'static str]) -> Self {
        let mut read = Self::default();
        for &table in tables {
            let tape = crate::parse(table.as_bytes()).into_result().expect("a table is script");
            tape.root().entries().for_each(|entry| read.add(Row { table, entry }));
        }
        read.words.inherit();
        read
    }

    fn add(&mut self, row: Row<'_>) {
        match row.key() {
            "stages" => self.stages.extend(row.words()),
            "script" => self.layout.script.extend(row.words()),
            "not_script" => self.layout.not_script.extend(row.words()),
            "interface" => self.layout.interface.extend(row.words()),
            "floats" => self.layout.floats.extend(row.words()),
            "lists" => self.layout.lists.extend(row.words()),
            "variables" => self.variables_folder = row.word(),
            "folder" => self.add_folder(row),
            "kind" => self.add_kind(row),
            "members" => {
                for scope in row.rows() {
                    self.members.extend(scope.words().into_iter().map(|list| (list, scope.key())));
                }
            }
            "keywords" | "fields" | "blocks" | "bare" | "words" => {
                row.rows().for_each(|group| self.add_words(row.key(), group));
            }
            _ => row.reject(),
        }
    }

    fn add_words(&mut self, section: &str, group: Row<'_>) {
        for word in group.words() {
            let meaning = self.words.entry(word);
            match (section, group.key()) {
                ("keywords", _) => meaning.keyword = Some(keyword(group)),
                ("fields", _) => {
                    meaning.field_of.push(fields(group));
                    self.fields[fields(group) as usize].push(word);
                }
                ("bare", _) => meaning.bare = Some(bare(group)),
                ("blocks", name) => meaning.holds = Some(holds(name, group)),
                (_, "triggers") => meaning.usage = Some(Usage::Trigger),
                (_, "effects") => meaning.usage = Some(Usage::Effect),
                (_, "either") => meaning.usage = Some(Usage::Either),
                (_, "links") => meaning.is_link = true,
                (_, "take_scope") => meaning.takes_scope = true,
                (_, "take_label") => meaning.takes_label = true,
                (_, "take_text") => meaning.takes_text = true,
                (_, "exclusive") => meaning.is_exclusive = true,
                (_, "typed_events") => meaning.fires_typed_event = true,
                (_, "single") => meaning.is_single = true,
                _ => group.reject(),
            }
        }
    }

    fn add_folder(&mut self, row: Row<'_>) {
        let (mut folder, mut paths) = (Folder::default(), Vec::new());
        for field in row.rows() {
            match field.key() {
                "in" => paths = field.words(),
                "scope" => folder.scope = Some(field.word()),
                "holds" => folder.holds = Some(holds(field.word(), field)),
                name => {
                    let holds = holds(name, field);
                    folder.blocks.extend(field.words().into_iter().map(|key| (key, holds)));
                }
            }
        }
        self.folders.extend(paths.into_iter().map(|path| Folder { path, ..folder.clone() }));
    }

    fn add_kind(&mut self, row: Row<'_>) {
        let name = row.rows().next().filter(|first| first.key() == "name");
        let kind = Kind::fixed(name.unwrap_or_else(|| row.reject()).word());
        let mut rules = self.kinds.remove(&kind).unwrap_or_default();
        let mut definer = Definer {
            folder: "",
            kind: kind.clone(),
            path: vec!["*"],
            field: None,
            except: Vec::new(),
            may_be_word: false,
            adds_up: false,
        };
        let mut folders = Vec::new();
        for field in row.rows().skip(1) {
            match (field.key(), field.word()) {
                ("in", _) => folders = field.words(),
                ("at", path) => definer.path = path.split('/').collect(),
                ("field", name) => definer.field = Some(name),
                ("except", _) => definer.except = field.words(),
                ("may_be_word", "yes") => definer.may_be_word = true,
                ("adds_up", "yes") => definer.adds_up = true,
                ("winner", "first") => rules.winner = Some(Winner::First),
                ("winner", "last") => rules.winner = Some(Winner::Last),
                ("open", "yes") => rules.is_open = true,
                ("texts", _) => rules.texts = field.words(),
                ("listed_in", file) => rules.listed_in = Some(file),
                ("prefix", first) => {
                    rules.prefix = Some(first);
                    self.prefixes.extend(field.words().into_iter().map(|own| (own, kind.clone())));
                }
                (key @ ("set_by" | "used_by"), _) => {
                    let sets = key == "set_by";
                    rules.is_set |= sets;
                    field.words().into_iter().for_each(|word| self.add_naming(word, &kind, sets));
                }
                _ => field.reject(),
            }
        }
        self.kinds.insert(kind, rules);
        let definers = folders.into_iter().map(|folder| Definer { folder, ..definer.clone() });
        self.definers.extend(definers);
    }

    fn add_naming(&mut self, written: &'static str, kind: &Kind, sets: bool) {
        let (key, part) = match written.split_once('/') {
            None => (written, Part::Value),
            Some((key, "WEIGHTED")) => (key, Part::Weighted),
            Some((key, "KEYS")) => (key, Part::Keys),
            Some((key, field)) => (key, Part::Field(field)),
        };
        self.words.entry(key).namings.push(Naming { kind: kind.clone(), part, sets });
    }
}

impl<'t> Row<'t> {
    fn key(self) -> &'static str {
        &self.table[self.entry.key().span().range()]
    }

    fn word(self) -> &'static str {
        self.words().first().copied().unwrap_or_else(|| self.reject())
    }

    /// Its value, or the bare words in its block.
    fn words(self) -> Vec<&'static str> {
        let text = |value: Value<'_>| self.table[value.span().range()].trim_matches('"');
        let bare = |item| if let Item::Value(value) = item { text(value) } else { self.reject() };
        match self.entry.value() {
            Some(Value::Block(block)) => block.items().map(bare).collect(),
            value => value.map(text).into_iter().collect(),
        }
    }

    fn rows(self) -> impl Iterator<Item = Row<'t>> {
        let block = self.entry.value().and_then(Value::as_block).unwrap_or_else(|| self.reject());
        block.entries().map(move |entry| Row { entry, ..self })
    }

    fn reject(self) -> ! {
        panic!("a profile's table cannot hold {}", &self.table[self.entry.span().range()])
    }
}

fn keyword(row: Row<'_>) -> Keyword {
    match row.key() {
        "and" => Keyword::And,
        "or" => Keyword::Or,
        "not" => Keyword::Not,
        "nor" => Keyword::Nor,
        "nand" => Keyword::Nand,
        "if" => Keyword::If,
        "else_if" => Keyword::ElseIf,
        "else" => Keyword::Else,
        "limit" => Keyword::Limit,
        "hidden" => Keyword::Hidden,
        "shown" => Keyword::Shown,
        "custom_tooltip" => Keyword::CustomTooltip,
        "while" => Keyword::While,
        "calc_true_if" => Keyword::CalcTrueIf,
        "switch" => Keyword::Switch,
        "inverted_switch" => Keyword::InvertedSwitch,
        "random" => Keyword::Random,
        "random_list" => Keyword::RandomList,
        "break" => Keyword::Break,
        _ => row.reject(),
    }
}

fn fields(row: Row<'_>) -> Fields {
    match row.key() {
        "option" => Fields::Option,
        "iterator" => Fields::Iterator,
        "modifier" => Fields::Modifier,
        "chance" => Fields::Chance,
        "text" => Fields::Text,
        "count" => Fields::Count,
        _ => row.reject(),
    }
}

fn bare(row: Row<'_>) -> Bare {
    match row.key() {
        "inside" => Bare::Inside,
        "alone" => Bare::Alone,
        "before_name" => Bare::BeforeName,
        "before_block" => Bare::BeforeBlock,
        _ => row.reject(),
    }
}

fn holds(name: &str, row: Row<'_>) -> Holds {
    match name {
        "triggers" => Holds::Triggers,
        "effects" => Holds::Effects,
        "weights" => Holds::Weight,
        "data" => Holds::Data,
        _ => row.reject(),
    }
}
