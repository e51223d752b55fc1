//! Our class reader must find in real classes what the cafebabe crate finds.

use std::collections::BTreeSet;

use cafebabe::attributes::{AttributeData, CodeData};
use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{
    ConstantPoolItem, LiteralConstant, Loadable, NameAndType, ObjectArrayType,
};

use crate::jar::check::bytecode::constants_used;
use crate::jar::class_file::{ClassFile, Member};
use crate::toolchain::Toolchain;

/// What the checks use of a class. A reference is a class, or a class, a name and a descriptor.
#[derive(Debug, PartialEq)]
struct Outline {
    version: (u16, u16),
    flags: u16,
    name: String,
    parents: Vec<String>,
    members: Vec<MemberOutline>,
    handled: Vec<String>,
}

#[derive(Debug, PartialEq)]
struct MemberOutline {
    flags: u16,
    signature: String,
    code: Vec<u8>,
    /// In the order of the instructions, and then of the exception handlers.
    references: Vec<String>,
}

fn our_outline(class: &ClassFile) -> Outline {
    let spell = |index: u16| {
        let target = class.reference(index).unwrap()?;
        Some(match target.member {
            Some((name, descriptor)) => format!("{} {name} {descriptor}", target.class),
            None => target.class.into_owned(),
        })
    };
    let member = |member: &Member| MemberOutline {
        flags: member.flags,
        signature: format!(
            "{} {}",
            class.text(member.name),
            class.text(member.descriptor)
        ),
        code: member.code.to_vec(),
        references: constants_used(member)
            .unwrap()
            .into_iter()
            .filter_map(spell)
            .collect(),
    };
    Outline {
        version: (class.major, class.minor),
        flags: class.flags,
        name: class.name.to_string(),
        parents: class.parents.iter().map(ToString::to_string).collect(),
        members: class.members.iter().map(member).collect(),
        handled: class.handled().filter_map(spell).collect(),
    }
}

fn spell_member(class: &str, member: &NameAndType) -> String {
    format!("{class} {} {}", member.name, member.descriptor)
}

fn references_in(code: &CodeData) -> Vec<String> {
    use Opcode::*;
    let instructions = code.bytecode.iter().flat_map(|parsed| &parsed.opcodes);
    let named = instructions.filter_map(|(_, instruction)| match instruction {
        Getfield(to)
        | Getstatic(to)
        | Putfield(to)
        | Putstatic(to)
        | Invokeinterface(to, _)
        | Invokespecial(to)
        | Invokestatic(to)
        | Invokevirtual(to) => Some(spell_member(&to.class_name, &to.name_and_type)),
        Anewarray(to) | Checkcast(to) | Instanceof(to) | Multianewarray(to, _) => Some(match to {
            ObjectArrayType::ArrayType(array) => array.to_string(),
            ObjectArrayType::BinaryName(class) => class.to_string(),
        }),
        New(class) | Ldc(Loadable::ClassInfo(class)) | LdcW(Loadable::ClassInfo(class)) => {
            Some(class.to_string())
        }
        _ => None,
    });
    let handlers = code.exception_table.iter();
    let caught = handlers.filter_map(|handler| Some(handler.catch_type.as_ref()?.to_string()));
    named.chain(caught).collect()
}

fn their_outline<'a>(class: &'a cafebabe::ClassFile<'a>) -> Outline {
    let fields = class.fields.iter().map(|field| MemberOutline {
        flags: field.access_flags.bits(),
        signature: format!("{} {}", field.name, field.descriptor),
        code: Vec::new(),
        references: Vec::new(),
    });
    let methods = class.methods.iter().map(|method| {
        let code = method.attributes.iter().find_map(|one| match &one.data {
            AttributeData::Code(code) => Some(code),
            _ => None,
        });
        MemberOutline {
            flags: method.access_flags.bits(),
            signature: format!("{} {}", method.name, method.descriptor),
            code: code.map_or(Vec::new(), |code| code.code.to_vec()),
            references: code.map_or(Vec::new(), references_in),
        }
    });
    let handled = class.constantpool_iter().filter_map(|item| match item {
        ConstantPoolItem::MethodHandle(to) => Some(spell_member(&to.class_name, &to.member_ref)),
        _ => None,
    });
    let parents = class.super_class.iter().chain(&class.interfaces);
    Outline {
        version: (class.major_version, class.minor_version),
        flags: class.access_flags.bits(),
        name: class.this_class.to_string(),
        parents: parents.map(ToString::to_string).collect(),
        members: fields.chain(methods).collect(),
        handled: handled.collect(),
    }
}

#[test]
fn the_shim_and_the_demo_robots_read_as_cafebabe_reads_them() {
    let toolchain = Toolchain::prepare().unwrap();
    let mut files = toolchain.shim_files();
    files.extend(toolchain.demo_files().unwrap());
    files.retain(|path, _| path.ends_with(".class"));

    let mut compared = 0;
    for (path, bytes) in &files {
        let ours = ClassFile::parse(bytes).unwrap_or_else(|damage| panic!("{path}: {damage}"));
        let outline = our_outline(&ours);
        let theirs = match cafebabe::parse_class(bytes) {
            Ok(theirs) => theirs,
            // cafebabe 0.9.0 refuses a dynamic constant among the arguments of a bootstrap method.
            Err(refusal) => {
                let has_dynamic = ours
                    .texts()
                    .any(|text| text.ends_with("/ConstantBootstraps"));
                assert!(has_dynamic, "{path}: {refusal}");
                continue;
            }
        };
        assert_eq!(outline, their_outline(&theirs), "{path}");
        let texts: BTreeSet<_> = ours.texts().collect();
        for item in theirs.constantpool_iter() {
            if let ConstantPoolItem::LiteralConstant(LiteralConstant::String(text)) = item {
                assert!(texts.contains(&text), "{path}: {text:?}");
            }
        }
        compared += 1;
    }
    assert!(
        compared > files.len() * 9 / 10,
        "{compared} of {}",
        files.len()
    );
}
