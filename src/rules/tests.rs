//! Rules checked against values from classic, and properties of any battle.
