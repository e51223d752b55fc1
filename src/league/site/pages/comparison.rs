//! Two robots or versions, opponent by opponent.

use maud::{Markup, html};

use super::parts::{self, Column, count, figure, link, percent, signed, with_error};
use super::plot::{Dot, Plot};
use crate::league::site::address::Address;
use crate::league::site::views::{Comparison, Difference, Site};

const COLUMNS: [Column; 8] = [
    ("#", "The opponent's rank"),
    ("Opponent", "The name and version"),
    (
        "B − A",
        "The difference in score, with its 95% confidence interval",
    ),
    ("Score A", "A's share of the score"),
    ("Score B", "B's share of the score"),
    ("Survival A", "A's share of rounds won"),
    ("Survival B", "B's share of rounds won"),
    ("Opponent's APS", "How strong the opponent is"),
];

pub fn page(site: Site, view: &Comparison) -> Markup {
    let [a, b] = &view.entries;
    let rows = html! { @for opponent in &view.opponents { (row(site, view, opponent)) } };
    let pairing = Address::pairing(a.number, b.number);
    html! {
        h1.sides {
            span { span.side { "A" } " " (parts::profile(site, a)) }
            span { span.side { "B" } " " (parts::profile(site, b)) }
        }
        p.facts {
            "Compared over " (count(view.opponents.len(), "ranked opponent")) " that both have met"
            @if a.name != b.name && site.scope.has(pairing) {
                " · " (link(site, pairing, "their own battles"))
            }
        }
        @if let Some(common) = &view.common {
            dl.figures {
                (figure("B − A", with_error(signed(common.difference), common.error)))
                (figure("APS of A", percent(common.aps[0])))
                (figure("APS of B", percent(common.aps[1])))
                (figure("Survival of A", percent(common.survival[0])))
                (figure("Survival of B", percent(common.survival[1])))
            }
            section { h2 { "Where B gains and loses" } (plot(site, view)) }
            section { (parts::table("differences", &COLUMNS, rows)) }
        }
    }
}

fn plot(site: Site, view: &Comparison) -> Markup {
    let differences = view.opponents.iter().map(|one| one.difference.abs());
    let dots = view.opponents.iter().map(|one| Dot {
        opponent_aps: one.opponent_aps,
        value: one.difference,
        about: Some((
            format!("{}: {:+.2}", one.id, one.difference),
            Address::Robot(one.number, None),
        )),
    });
    let plot = Plot {
        id: "gains",
        label: "Score of B − A",
        middle: 0.0,
        reach: (differences.fold(1.0, f64::max) / 10.0).ceil() * 10.0,
        dots: dots.collect(),
    };
    plot.draw(site)
}

fn row(site: Site, view: &Comparison, opponent: &Difference) -> Markup {
    html! {
        tr {
            td { (opponent.rank) }
            th scope="row" { (parts::robot(site, opponent.number, opponent.id, None)) }
            td.main { (with_error(signed(opponent.difference), opponent.error)) }
            @for (entry, score) in view.entries.iter().zip(opponent.scores) {
                td { (link(site, Address::pairing(entry.number, opponent.number), percent(score.score))) }
            }
            @for score in opponent.scores { td { (percent(score.survival)) } }
            td { (percent(opponent.opponent_aps)) }
        }
    }
}
