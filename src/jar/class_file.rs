//! Reads the outline of a class file of any version: its constants, parents and members.

use std::borrow::Cow;

use thiserror::Error;

pub(super) const PUBLIC: u16 = 0x1;
pub(super) const PROTECTED: u16 = 0x4;
pub(super) const INTERFACE: u16 = 0x200;
pub(super) const ABSTRACT: u16 = 0x400;

/// A class version less this is its Java release.
pub(super) const VERSION_OF_JAVA_0: u16 = 44;

const TEXT: u8 = 1;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD: u8 = 9;
const INTERFACE_METHOD: u8 = 11;
const NAME_AND_TYPE: u8 = 12;
const HANDLE: u8 = 15;
const CALL_SITE: u8 = 18;

/// Why some bytes are no class file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub(super) enum Damage {
    #[error("it does not start as a class file does")]
    NoMagic,
    #[error("it is cut off")]
    CutOff,
    #[error("it has a constant of the unknown kind {0}")]
    UnknownConstant(u8),
    #[error("constant {0} is absent or of the wrong kind")]
    WrongConstant(u16),
    #[error("it has the unknown instruction {0}")]
    UnknownInstruction(u8),
    #[error("it lists an interface more than once")]
    RepeatedInterface,
}

pub(super) struct ClassFile<'a> {
    pool: Pool<'a>,
    pub major: u16,
    pub minor: u16,
    pub flags: u16,
    /// With `/` between its parts, like every class name here.
    pub name: Cow<'a, str>,
    /// The superclass, then the interfaces.
    pub parents: Vec<Cow<'a, str>>,
    pub members: Vec<Member<'a>>,
    /// The arguments of each bootstrap method, two bytes for a constant.
    bootstraps: Vec<&'a [u8]>,
}

/// A field or a method. Its name and descriptor are constants.
pub(super) struct Member<'a> {
    pub flags: u16,
    pub name: u16,
    pub descriptor: u16,
    pub code: &'a [u8],
    /// Eight bytes for each exception handler.
    pub handlers: &'a [u8],
    /// The bytes that give the length of its code with all attributes, and those attributes.
    code_length: &'a [u8],
    code_attributes: &'a [u8],
    /// A constant field's value, as a constant.
    value: Option<u16>,
}

/// A class that code names, and perhaps the name and descriptor of a member in it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Reference<'a> {
    pub class: Cow<'a, str>,
    pub member: Option<(Cow<'a, str>, Cow<'a, str>)>,
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<ClassFile<'a>, Damage> {
        let magic = b"\xca\xfe\xba\xbe";
        let mut input = Input(bytes.strip_prefix(magic).ok_or(Damage::NoMagic)?);
        let (minor, major) = (input.u16()?, input.u16()?);
        let pool = Pool::read(&mut input)?;
        let flags = input.u16()?;
        let name = pool.class(input.u16()?)?;
        let mut parents = Vec::new();
        match input.u16()? {
            0 => {}
            superclass => parents.push(pool.class(superclass)?),
        }
        let mut spelled = 0;
        for _ in 0..input.u16()? {
            let interface = pool.class(input.u16()?)?;
            // Distinct names cannot be longer than the file, and repeats would cost memory.
            spelled += interface.len();
            if spelled > bytes.len() {
                return Err(Damage::RepeatedInterface);
            }
            parents.push(interface);
        }
        let mut members = Vec::new();
        for _fields_then_methods in 0..2 {
            for _ in 0..input.u16()? {
                members.push(Member::read(&mut input, &pool)?);
            }
        }
        let mut bootstraps = Vec::new();
        for _ in 0..input.u16()? {
            let (name, mut body) = input.attribute()?;
            if pool.text(name) == Ok(b"BootstrapMethods") {
                for _ in 0..body.u16()? {
                    let (_method, count) = (body.u16()?, body.u16()?);
                    bootstraps.push(body.take(2 * usize::from(count))?);
                }
            }
        }
        Ok(ClassFile {
            pool,
            major,
            minor,
            flags,
            name,
            parents,
            members,
            bootstraps,
        })
    }

    /// A member's name or descriptor.
    pub fn text(&self, index: u16) -> Cow<'a, str> {
        self.pool.text(index).map(decode).unwrap_or_default()
    }

    /// Every name, descriptor and string.
    pub fn texts(&self) -> impl Iterator<Item = Cow<'a, str>> {
        self.pool.0.iter().filter_map(|constant| match constant {
            [TEXT, _, _, text @ ..] => Some(decode(text)),
            _ => None,
        })
    }

    /// The strings in its code.
    pub fn strings(&self) -> impl Iterator<Item = Cow<'a, str>> {
        self.pool.0.iter().filter_map(|constant| match **constant {
            [STRING, high, low] => Some(self.text(u16::from_be_bytes([high, low]))),
            _ => None,
        })
    }

    /// Every class and member among its constants, used or not. Damaged constants are left out.
    pub fn references(&self) -> impl Iterator<Item = Reference<'a>> {
        let indices = (0..=u16::MAX).take(self.pool.0.len());
        indices.filter_map(|index| self.reference(index).ok()?)
    }

    pub fn is_concrete(&self) -> bool {
        self.flags & (ABSTRACT | INTERFACE) == 0
    }

    pub fn member(&self, name: &str, descriptor: &str) -> Option<&Member<'a>> {
        self.members.iter().find(|member| {
            self.text(member.name) == name && self.text(member.descriptor) == descriptor
        })
    }

    /// The value of a field that is a constant number.
    pub fn number_in(&self, field: &str) -> Option<f64> {
        let member = (self.members.iter()).find(|member| self.text(member.name) == field)?;
        let (tag, bytes) = self.pool.0.get(usize::from(member.value?))?.split_first()?;
        Some(match tag {
            3 => i32::from_be_bytes(bytes.try_into().ok()?).into(),
            // By way of its digits, so that 0.1f is 0.1.
            4 => (f32::from_be_bytes(bytes.try_into().ok()?)
                .to_string()
                .parse())
            .ok()?,
            5 => i64::from_be_bytes(bytes.try_into().ok()?) as f64,
            6 => f64::from_be_bytes(bytes.try_into().ok()?),
            _ => return None,
        })
    }

    /// The parts of the file that change when code moves to other lines of the source, in order:
    /// each table of line numbers, and the length that counts it.
    pub fn line_parts(&self) -> Result<Vec<&'a [u8]>, Damage> {
        let mut parts = Vec::new();
        for method in self.members.iter().filter(|member| !member.code.is_empty()) {
            parts.push(method.code_length);
            let mut attributes = Input(method.code_attributes);
            for _ in 0..attributes.u16()? {
                let start = attributes.0;
                if self.pool.text(attributes.attribute()?.0)? == b"LineNumberTable" {
                    parts.push(&start[..start.len() - attributes.0.len()]);
                }
            }
        }
        Ok(parts)
    }

    /// The constants that the class's method handles stand for, as in lambdas and `Math::random`.
    pub fn handled(&self) -> impl Iterator<Item = u16> {
        self.pool.0.iter().filter_map(|constant| match **constant {
            [HANDLE, _, high, low] => Some(u16::from_be_bytes([high, low])),
            _ => None,
        })
    }

    /// The constants that one stands for: a lambda's call site leads to the lambda's method.
    pub fn behind(&self, index: u16) -> Vec<u16> {
        let constant = |index: u16| self.pool.0.get(usize::from(index)).copied();
        let target = |index: u16| match constant(index) {
            Some(&[HANDLE, _, high, low]) => u16::from_be_bytes([high, low]),
            _ => index,
        };
        let Some(&[CALL_SITE, high, low, ..]) = constant(index) else {
            return vec![target(index)];
        };
        let place = usize::from(u16::from_be_bytes([high, low]));
        let arguments = self.bootstraps.get(place).copied().unwrap_or_default();
        let (arguments, _) = arguments.as_chunks::<2>();
        (arguments.iter().map(|&bytes| u16::from_be_bytes(bytes)))
            .map(target)
            .collect()
    }

    /// The class of what a call site returns, such as a lambda's interface.
    pub fn returned_by(&self, index: u16) -> Result<Option<Cow<'a, str>>, Damage> {
        let pool = &self.pool;
        let Some(&[CALL_SITE, _, _, high, low]) = pool.0.get(usize::from(index)).copied() else {
            return Ok(None);
        };
        let mut pair = pool.get(u16::from_be_bytes([high, low]), NAME_AND_TYPE)?;
        let (_name, descriptor) = (pair.u16()?, pool.text(pair.u16()?)?);
        let result = descriptor.rsplit(|&byte| byte == b')').next();
        let class = result.and_then(|result| result.strip_prefix(b"L")?.strip_suffix(b";"));
        Ok(class.map(decode))
    }

    /// What a constant refers to; nothing for a number, a string or a dynamic constant.
    pub fn reference(&self, index: u16) -> Result<Option<Reference<'a>>, Damage> {
        let pool = &self.pool;
        let (class, member) = match pool.0.get(usize::from(index)).copied() {
            Some([CLASS, ..]) => (index, None),
            Some([FIELD..=INTERFACE_METHOD, rest @ ..]) => {
                let mut rest = Input(rest);
                let class = rest.u16()?;
                let mut pair = pool.get(rest.u16()?, NAME_AND_TYPE)?;
                let (name, descriptor) = (pool.text(pair.u16()?)?, pool.text(pair.u16()?)?);
                (class, Some((decode(name), decode(descriptor))))
            }
            Some([_, ..]) => return Ok(None),
            _ => return Err(Damage::WrongConstant(index)),
        };
        let class = pool.class(class)?;
        Ok(Some(Reference { class, member }))
    }
}

impl<'a> Member<'a> {
    fn read(input: &mut Input<'a>, pool: &Pool) -> Result<Member<'a>, Damage> {
        let mut member = Member {
            flags: input.u16()?,
            name: input.u16()?,
            descriptor: input.u16()?,
            code: &[],
            handlers: &[],
            code_length: &[],
            code_attributes: &[],
            value: None,
        };
        pool.text(member.name)?;
        pool.text(member.descriptor)?;
        for _ in 0..input.u16()? {
            let start = input.0;
            let (name, mut body) = input.attribute()?;
            if pool.text(name)? == b"ConstantValue" {
                member.value = body.u16().ok();
            } else if pool.text(name)? == b"Code" {
                let _stack_and_locals = body.take(4)?;
                let length = body.u32()?;
                member.code = body.take(length as usize)?;
                let handlers = body.u16()?;
                member.handlers = body.take(8 * usize::from(handlers))?;
                (member.code_length, member.code_attributes) = (&start[2..6], body.0);
            }
        }
        Ok(member)
    }
}

/// Each constant's bytes, from its tag on. Unused slots are empty.
struct Pool<'a>(Vec<&'a [u8]>);

impl<'a> Pool<'a> {
    fn read(input: &mut Input<'a>) -> Result<Pool<'a>, Damage> {
        let count = usize::from(input.u16()?);
        let mut constants: Vec<&[u8]> = Vec::with_capacity(count.min(input.0.len()));
        constants.push(&[]);
        while constants.len() < count {
            let &[tag, high, low, ..] = input.0 else {
                return Err(Damage::CutOff);
            };
            let length = match tag {
                TEXT => 3 + usize::from(u16::from_be_bytes([high, low])),
                CLASS | STRING | 16 | 19 | 20 => 3,
                HANDLE => 4,
                3 | 4 | FIELD..=NAME_AND_TYPE | 17 | CALL_SITE => 5,
                5 | 6 => 9,
                _ => return Err(Damage::UnknownConstant(tag)),
            };
            constants.push(input.take(length)?);
            // A long or a double takes two slots.
            if matches!(tag, 5 | 6) {
                constants.push(&[]);
            }
        }
        Ok(Pool(constants))
    }

    fn get(&self, index: u16, tag: u8) -> Result<Input<'a>, Damage> {
        match self.0.get(usize::from(index)).copied() {
            Some([found, rest @ ..]) if *found == tag => Ok(Input(rest)),
            _ => Err(Damage::WrongConstant(index)),
        }
    }

    fn text(&self, index: u16) -> Result<&'a [u8], Damage> {
        Ok(&self.get(index, TEXT)?.0[2..])
    }

    fn class(&self, index: u16) -> Result<Cow<'a, str>, Damage> {
        self.text(self.get(index, CLASS)?.u16()?).map(decode)
    }
}

/// Java's UTF-8 differs in how it writes NUL, and in writing UTF-16 units rather than characters.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let unit = |bytes: &[u8]| {
        let lead = bytes[0] & if bytes.len() == 1 { 0xff } else { 0x1f };
        let add = |unit: u16, byte: &u8| unit << 6 | u16::from(byte & 0x3f);
        bytes[1..].iter().fold(lead.into(), add)
    };
    let units = bytes.chunk_by(|_, next| next & 0xc0 == 0x80).map(unit);
    String::from_utf16_lossy(&units.collect::<Vec<_>>()).into()
}

/// The bytes that are still to be read.
pub(super) struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Damage> {
        self.0.split_off(..length).ok_or(Damage::CutOff)
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        let bytes = self.take(2)?;
        Ok(u16::from_be_bytes([bytes[0], bytes[1]]))
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        Ok(u32::from(self.u16()?) << 16 | u32::from(self.u16()?))
    }

    fn attribute(&mut self) -> Result<(u16, Input<'a>), Damage> {
        let (name, length) = (self.u16()?, self.u32()?);
        Ok((name, Input(self.take(length as usize)?)))
    }
}
