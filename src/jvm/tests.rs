//! Holds what Rust assumes about the shim against the shim's compiled classes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use cafebabe::attributes::AttributeData;
use cafebabe::constant_pool::LiteralConstant;
use cafebabe::{ClassFile, FieldAccessFlags, FieldInfo};

use super::machine::OVERUSES;
use super::protocol::BY_CLASS;
use crate::toolchain::{Toolchain, java_options};

/// The kinds of event that the shim makes itself, and that never cross the turn buffer.
const JAVA_ONLY_EVENTS: [&str; 5] = ["NONE", "SKIPPED_TURN", "STATUS", "MESSAGE", "PAINT"];

static SHIM: LazyLock<BTreeMap<String, Vec<u8>>> =
    LazyLock::new(|| Toolchain::prepare().unwrap().shim_files());

fn class(name: &str) -> ClassFile<'static> {
    let bytes = SHIM.get(&format!("{name}.class"));
    cafebabe::parse_class(bytes.unwrap_or_else(|| panic!("the shim has no {name}"))).unwrap()
}

fn int_constant<'a>(field: &'a FieldInfo) -> Option<(&'a str, i32)> {
    field.attributes.iter().find_map(|one| match one.data {
        AttributeData::ConstantValue(LiteralConstant::Integer(value)) => {
            Some((&*field.name, value))
        }
        _ => None,
    })
}

#[test]
fn both_languages_give_each_name_the_same_number() {
    for &(name, in_rust) in BY_CLASS {
        let class = class(name);
        let mut in_java: BTreeMap<_, _> = class.fields.iter().filter_map(int_constant).collect();
        if name.ends_with("/EventKind") {
            in_java.retain(|kind, _| !JAVA_ONLY_EVENTS.contains(kind));
        }
        assert_eq!(in_java, in_rust.iter().copied().collect(), "{name}");
    }
}

#[test]
fn both_languages_list_overuses_in_the_same_order() {
    let class = class("jarena/host/limits/Overuse");
    let in_java: Vec<_> = (class.fields.iter())
        .filter(|field| field.access_flags.contains(FieldAccessFlags::ENUM))
        .map(|field| field.name.to_string())
        .collect();
    assert_eq!(
        in_java,
        OVERUSES.map(|one| format!("{one:?}").to_uppercase())
    );
}

/// Java ignores a command for a method that does not exist, so a rename would go unnoticed.
#[test]
fn compile_commands_name_methods_that_the_shim_has() {
    let options = java_options(Path::new("shim.jar"), 0, String::new());
    let methods: Vec<_> = (options.iter())
        .filter_map(|option| option.strip_prefix("-XX:CompileCommand="))
        .filter_map(|command| command.split(',').nth(1)?.split_once("::"))
        .filter(|(owner, _)| owner.starts_with("jarena."))
        .collect();
    assert!(!methods.is_empty());
    for (owner, name) in methods {
        let declared = class(&owner.replace('.', "/")).methods;
        let exists = name == "*" || declared.iter().any(|method| method.name == name);
        assert!(exists, "{owner} has no method {name}");
    }
}
