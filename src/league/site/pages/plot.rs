//! A figure for each opponent, plotted against that opponent's APS.

use maud::{Markup, html};

use super::parts::verdict;
use crate::league::site::address::{Address, File};
use crate::league::site::views::Site;

/// With more, the dots are drawn smaller.
const CROWD: usize = 100;

pub struct Plot<'a> {
    pub id: &'a str,
    /// What the vertical axis shows.
    pub label: &'a str,
    /// The axis runs this far to each side of its middle, which parts wins from losses.
    pub middle: f64,
    pub reach: f64,
    pub dots: Vec<Dot>,
}

pub struct Dot {
    pub opponent_aps: f64,
    pub value: f64,
    /// What the dot says, and where it leads.
    pub about: Option<(String, Address)>,
}

impl Plot<'_> {
    /// Positions are percentages, so that the plot fits any screen and its text keeps its size.
    pub fn draw(&self, site: Site) -> Markup {
        let x = |aps: f64| format!("{aps:.1}%");
        let y = |value: f64| format!("{:.1}%", 50.0 - 50.0 * (value - self.middle) / self.reach);
        let radius = if self.dots.len() > CROWD { 2.5 } else { 5.0 };
        let circle = |dot: &Dot| {
            html! {
                circle class=(verdict(dot.value - self.middle))
                    cx=(x(dot.opponent_aps)) cy=(y(dot.value)) r=(radius) {
                    @if let Some((title, _)) = &dot.about { title { (title) } }
                }
            }
        };
        html! {
            figure.plot id=(self.id) {
                svg role="img" aria-label={ (self.label) " against the opponent's APS" } {
                    @for aps in [0.0, 25.0, 50.0, 75.0, 100.0] {
                        line x1=(x(aps)) x2=(x(aps)) y1="0" y2="100%" {}
                        text.across x=(x(aps)) y="100%" dy="1.4em" { (aps) }
                    }
                    @for step in [-1.0, -0.5, 0.0, 0.5, 1.0] {
                        @let value = self.middle + step * self.reach;
                        line.middle[step == 0.0] x1="0" x2="100%" y1=(y(value)) y2=(y(value)) {}
                        text.up x="-8" y=(y(value)) dy="0.35em" { (value) }
                    }
                    @for dot in &self.dots {
                        @match dot.about {
                            Some((_, address)) if site.scope.has(address) => {
                                a href=(File::Page(address)) tabindex="-1" { (circle(dot)) }
                            }
                            _ => (circle(dot)),
                        }
                    }
                }
                figcaption { "↑ " (self.label) " · Opponent's APS →" }
            }
        }
    }
}
