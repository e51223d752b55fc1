//! The classes that a robot's code leads to, and what each of them refers to.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};

use super::bytecode::constants_used;
use super::library::is_reserved;
use super::report::Findings;
use crate::jar::class_file::{ClassFile, Damage, Reference, VERSION_OF_JAVA_0};
use crate::jar::error::Refusal;
use crate::jar::package::Package;

const OLDEST_VERSION: u16 = 45;
/// That of Java 25.
const NEWEST_VERSION: u16 = 69;
const PREVIEW: u16 = 0xffff;

/// Some of a package's classes, with everything that they name.
#[derive(Default)]
pub(super) struct Reach<'a> {
    /// The classes by name. One that is in the package but cannot load is `None`.
    pub classes: HashMap<Cow<'a, str>, Option<OwnClass<'a>>>,
    /// Each distinct reference, where it was first met.
    pub uses: Vec<Use<'a>>,
}

pub(super) struct OwnClass<'a> {
    pub parents: Vec<Cow<'a, str>>,
    pub members: HashSet<(Cow<'a, str>, Cow<'a, str>)>,
}

pub(super) struct Use<'a> {
    pub target: Reference<'a>,
    class: Cow<'a, str>,
    method: Option<Cow<'a, str>>,
}

impl Use<'_> {
    pub fn place(&self) -> String {
        let class = self.class.replace('/', ".");
        match &self.method {
            Some(method) => format!("{class}.{method}"),
            None => class,
        }
    }
}

/// The work left for one jar, in bytes of names. Constants can be shared without end, so the
/// size of a jar does not bound it.
pub(super) struct Budget(usize);

pub(super) struct Exhausted;

impl Budget {
    pub fn new() -> Budget {
        Budget(128 << 20)
    }

    pub fn spend(&mut self, names: &[&str]) -> Result<(), Exhausted> {
        const BOOKKEEPING: usize = 32;
        let cost = names.iter().map(|name| name.len() + BOOKKEEPING).sum();
        self.0 = self.0.checked_sub(cost).ok_or(Exhausted)?;
        Ok(())
    }
}

enum Stop {
    Damaged(Damage),
    Exhausted,
}

impl From<Damage> for Stop {
    fn from(damage: Damage) -> Stop {
        Stop::Damaged(damage)
    }
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Stop {
        Stop::Exhausted
    }
}

impl<'a> Reach<'a> {
    /// Follows references from a class, and reports the classes on the way that cannot load.
    pub fn from(
        package: &'a Package,
        start: String,
        budget: &mut Budget,
        findings: &mut Findings,
    ) -> Result<Reach<'a>, Exhausted> {
        let mut reach = Reach::default();
        let mut seen = HashSet::new();
        let mut pending = VecDeque::from([Cow::from(start)]);
        while let Some(name) = pending.pop_front() {
            if is_reserved(&name) || reach.classes.contains_key(&name) {
                continue;
            }
            let file = format!("{name}.class");
            let Some(bytes) = package.file(&file) else {
                continue;
            };
            let own = match read(bytes, &name, budget, findings) {
                Ok((own, mut uses)) => {
                    uses.retain(|each| seen.insert(each.target.clone()));
                    pending.extend(uses.iter().map(|each| each.target.class.clone()));
                    reach.uses.extend(uses);
                    Some(own)
                }
                Err(Stop::Exhausted) => return Err(Exhausted),
                Err(Stop::Damaged(damage)) => {
                    let (place, cause) = (file.clone(), damage.to_string());
                    let refusal = Refusal::DamagedClass { file, cause };
                    findings.error("damaged-class", &place, refusal);
                    None
                }
            };
            reach.classes.insert(name, own);
        }
        Ok(reach)
    }
}

fn read<'a>(
    bytes: &'a [u8],
    name: &str,
    budget: &mut Budget,
    findings: &mut Findings,
) -> Result<(OwnClass<'a>, Vec<Use<'a>>), Stop> {
    let class = ClassFile::parse(bytes)?;
    check_header(&class, name, findings);
    let mut uses = Vec::new();
    let mut add = |target: Reference<'a>, method: Option<&Cow<'a, str>>, budget: &mut Budget| {
        let (member, descriptor) = target.member.clone().unwrap_or_default();
        let within = method.map_or("", |method| method);
        budget.spend(&[&target.class, &member, &descriptor, &class.name, within])?;
        uses.extend(without_arrays(target).map(|target| Use {
            target,
            class: class.name.clone(),
            method: method.cloned(),
        }));
        Ok::<_, Exhausted>(())
    };
    for parent in &class.parents {
        let (class, member) = (parent.clone(), None);
        add(Reference { class, member }, None, budget)?;
    }
    let mut members = HashSet::new();
    let mut seen = HashSet::new();
    for member in &class.members {
        let (name, descriptor) = (class.text(member.name), class.text(member.descriptor));
        budget.spend(&[&name, &descriptor])?;
        for index in constants_used(member)? {
            if seen.insert(index)
                && let Some(target) = class.reference(index)?
            {
                add(target, Some(&name), budget)?;
            }
        }
        members.insert((name, descriptor));
    }
    for index in class.handled() {
        if let Some(target) = class.reference(index)? {
            add(target, None, budget)?;
        }
    }
    let parents = class.parents.clone();
    Ok((OwnClass { parents, members }, uses))
}

/// An array stands for its element class, if it has one.
fn without_arrays(target: Reference) -> Option<Reference> {
    fn element(array: &str) -> Option<&str> {
        let element = array.trim_start_matches('[');
        element.strip_prefix('L')?.strip_suffix(';')
    }
    let class = match &target.class {
        class if !class.starts_with('[') => return Some(target),
        Cow::Borrowed(array) => element(array)?.into(),
        Cow::Owned(array) => element(array)?.to_owned().into(),
    };
    let member = None;
    Some(Reference { class, member })
}

fn check_header(class: &ClassFile, name: &str, findings: &mut Findings) {
    let file = format!("{name}.class");
    let (major, newest) = (class.major, NEWEST_VERSION - VERSION_OF_JAVA_0);
    let problem = match major {
        ..OLDEST_VERSION => Some(format!("no Java has the class version {major}")),
        OLDEST_VERSION..=NEWEST_VERSION => {
            (class.minor == PREVIEW).then(|| "the class needs preview features".to_owned())
        }
        _ => Some(format!(
            "the class needs Java {}",
            major - VERSION_OF_JAVA_0
        )),
    };
    if let Some(problem) = problem {
        let advice = format!("compile it with --release {newest} or lower, without previews");
        findings.error("class-version", &file, format!("{problem}; {advice}"));
    }
    if class.name != name {
        let (place, class) = (file.clone(), class.name.replace('/', "."));
        findings.error(
            "misplaced-class",
            &place,
            Refusal::Misplaced { file, class },
        );
    }
}
