//! Runs script on a world of the host's own: a realm of farms, played for three seasons.
//!
//! `cargo run -p clausewitz --example harvest`

use clausewitz::run::{Context, Interpreter, Leaf, Link, World};
use clausewitz::{Errors, Fixed, LoadOptions, Source};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

const SCRIPT: &str = "
season = {
    every_farm = {
        limit = { NOT = { has_farm_flag = fallow } }
        owner = { add_grain = prev.trigger:fertility }
        random = { chance = 40 set_timed_farm_flag = { flag = fallow months = 6 } }
    }
}
can_feast = { grain >= 30 any_farm = { fertility > 8 } }
";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Object {
    Realm,
    Farm(usize),
}

struct Realm {
    day: i64,
    grain: Fixed,
    fertilities: Vec<i32>,
}

impl World for Realm {
    type Object = Object;

    fn kind(&self, object: Object) -> &str {
        if object == Object::Realm { "realm" } else { "farm" }
    }

    fn id(&self, object: Object) -> String {
        if let Object::Farm(index) = object { index } else { 0 }.to_string()
    }

    fn link(&self, scope: Object, name: &str) -> Link<Object> {
        match (scope, name) {
            (Object::Farm(_), "owner") => Link::To(Object::Realm),
            (Object::Realm, "owner") => Link::Missing,
            _ => Link::Unknown,
        }
    }

    fn list(&self, _scope: Object, name: &str) -> Vec<Object> {
        let count = if name == "farm" { self.fertilities.len() } else { 0 };
        (0..count).map(Object::Farm).collect()
    }

    fn holds(&self, scope: Object, trigger: &Leaf<Object>) -> bool {
        self.number(scope, &trigger.name, &[]).is_some_and(|number| trigger.accepts(number))
    }

    fn number(&self, scope: Object, name: &str, _parameters: &[Leaf<Object>]) -> Option<Fixed> {
        match (scope, name) {
            (Object::Realm, "grain") => Some(self.grain),
            (Object::Farm(index), "fertility") => Some(self.fertilities[index].into()),
            _ => None,
        }
    }

    fn apply(&mut self, scope: Object, effect: Leaf<Object>) {
        let amount = effect.operand().and_then(|operand| operand.number());
        if let (Object::Realm, "add_grain", Some(amount)) = (scope, effect.name.as_str(), amount) {
            self.grain = self.grain + amount;
        }
    }

    fn today(&self) -> i64 {
        self.day
    }

    fn describe(&self, scope: Object, trigger: &Leaf<Object>) -> Option<String> {
        Some(format!("it is {}", self.number(scope, &trigger.name, &[])?))
    }
}

fn main() -> Result<(), Errors> {
    let mods = clausewitz::load(&[], &LoadOptions::new()).into_result()?;
    let script = mods.expand(&Source::new("realm.txt", SCRIPT)).into_result()?;
    let [season, can_feast] = [0, 1].map(|index| script[index].block().unwrap_or_default());

    let realm = Realm { day: 0, grain: Fixed::ZERO, fertilities: vec![4, 9, 6] };
    let mut interpreter = Interpreter::new(realm, Pcg32::seed_from_u64(1));
    for number in 1..=3 {
        let mut context = Context::new(Object::Realm);
        interpreter.run(season, &mut context).into_result()?;
        let feast = interpreter.explain(can_feast, &mut context).into_result()?;
        println!(
            "season {number}: {}\n{feast}",
            if feast.holds() { "a feast" } else { "no feast" }
        );
        interpreter.world_mut().day += 90;
    }
    Ok(())
}
