//! A field that is tuned, and the values that it may have.

use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

use crate::toolchain::StaticField;

/// A field of a fractional type has at least so many values in its range, with few digits each.
const VALUES: f64 = 200.0;
const MAX_DECIMALS: f64 = 300.0;
const MAX_NAMES_SHOWN: usize = 20;

/// `NAME=LOW..HIGH`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub low: f64,
    pub high: f64,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Setting, String> {
        let read = || {
            let (name, range) = text.split_once('=')?;
            let (low, high) = range.split_once("..")?;
            let number = |text: &str| text.trim().parse::<f64>().ok();
            let (name, low, high) = (name.trim().to_owned(), number(low)?, number(high)?);
            // `1...5` could end in .5 or in 5.
            let is_clear = (high - low).is_finite() && !range.contains("...");
            (is_clear && !name.is_empty()).then_some(Setting { name, low, high })
        };
        let setting = read().ok_or("write a field and its range, such as POWER=0.5..3")?;
        match setting.low < setting.high {
            true => Ok(setting),
            false => Err("the range must go from a lower number to a higher one".to_owned()),
        }
    }
}

/// A setting, with the field that it names.
pub struct Field {
    pub setting: Setting,
    pub path: PathBuf,
    pub declared: StaticField,
    /// The place of its value in the source.
    pub value: Range<usize>,
}

impl Field {
    /// A name may start with any part of its class's. A field of the robot's own class, which is
    /// named as `a/B`, goes before its namesakes.
    pub fn find(
        setting: &Setting,
        all: &[(PathBuf, StaticField)],
        robot: &str,
    ) -> Result<Field, String> {
        let (name, ending) = (&setting.name, format!(".{}", setting.name));
        let full = |field: &StaticField| {
            format!("{}.{}", field.class.replace(['/', '$'], "."), field.name)
        };
        let mut found: Vec<_> = all.iter().collect();
        found.retain(|(_, field)| format!(".{}", full(field)).ends_with(&ending));
        if found.iter().any(|(_, field)| field.class == robot) {
            found.retain(|(_, field)| field.class == robot);
        }
        let (path, declared) = match found[..] {
            [only] => only.clone(),
            [] => return Err(no_such_field(name, all)),
            _ => {
                let names = Vec::from_iter(found.iter().map(|(_, field)| full(field))).join(", ");
                return Err(format!("{name} could be any of {names}; give one of these"));
            }
        };
        let value = (declared.value.clone()).ok_or_else(|| {
            format!("{name} gets no value where it is declared, so there is none to tune")
        })?;
        let field = Field {
            setting: setting.clone(),
            path,
            declared,
            value,
        };
        let fits =
            |end: f64| end.abs() <= field.limit() && (!field.is_whole() || end.fract() == 0.0);
        match fits(setting.low) && fits(setting.high) {
            true => Ok(field),
            false => Err(format!(
                "{name} is of type {}, which cannot hold both ends of its range",
                field.declared.primitive
            )),
        }
    }

    pub(super) fn is(&self, (path, declared): &(PathBuf, StaticField)) -> bool {
        (&self.path, self.declared.name_at) == (path, declared.name_at)
    }

    pub fn is_whole(&self) -> bool {
        !["double", "float"].contains(&self.declared.primitive)
    }

    fn limit(&self) -> f64 {
        match self.declared.primitive {
            "byte" => i8::MAX.into(),
            "short" => i16::MAX.into(),
            "int" => i32::MAX.into(),
            "long" => (1u64 << 53) as f64,
            "float" => f32::MAX.into(),
            _ => f64::MAX,
        }
    }

    /// The digits that its values have after the point.
    pub fn decimals(&self) -> usize {
        let Setting { low, high, .. } = self.setting;
        match self.is_whole() {
            true => 0,
            false => libm::log10(VALUES / (high - low)).ceil().min(MAX_DECIMALS) as usize,
        }
    }

    /// A whole number stands for half a step on either side, so that the ends get their share.
    fn span(&self) -> (f64, f64) {
        let beyond = if self.is_whole() { 0.5 } else { 0.0 };
        let Setting { low, high, .. } = self.setting;
        (low - beyond, high - low + 2.0 * beyond)
    }

    /// The distance between two of its values, as a share of its range.
    pub(super) fn spacing(&self) -> f64 {
        libm::pow(10.0, -(self.decimals() as f64)) / self.span().1
    }

    /// The value at this share of its range.
    pub fn value_at(&self, share: f64) -> f64 {
        let (start, width) = self.span();
        let rounded = format!("{:.*}", self.decimals(), start + share * width).parse::<f64>();
        // Adding zero turns -0 into 0.
        rounded
            .expect("it is a number")
            .clamp(self.setting.low, self.setting.high)
            + 0.0
    }

    pub(super) fn share_of(&self, value: f64) -> f64 {
        let (start, width) = self.span();
        ((value - start) / width).clamp(0.0, 1.0)
    }

    /// A value as Java source.
    pub(super) fn literal(&self, value: f64) -> String {
        match self.declared.primitive {
            "double" => format!("{value:?}"),
            "float" => format!("{value}f"),
            "long" => format!("{value}L"),
            _ => value.to_string(),
        }
    }
}

fn no_such_field(name: &str, all: &[(PathBuf, StaticField)]) -> String {
    let tunable = all.iter().filter(|(_, field)| field.value.is_some());
    let mut names: Vec<_> = tunable.map(|(_, field)| field.name.as_str()).collect();
    names.sort_by_key(|other| {
        (
            strsim::levenshtein(&name.to_lowercase(), &other.to_lowercase()),
            *other,
        )
    });
    names.dedup();
    names.truncate(MAX_NAMES_SHOWN);
    let others = match names.is_empty() {
        true => "it has none".to_owned(),
        false => format!("it has {}", names.join(", ")),
    };
    format!("the robot has no static field {name} that holds a number; {others}")
}
