use super::*;
use crate::jar::WeightClass::*;
use crate::league::standings::Standings;

on_both!(
    async fn tables_hold_the_active_entries_that_are_small_enough(place: &str) {
        let store = Store::create(place, &settings()).await.unwrap();
        for (number, size) in (1..).zip([100, 249, 250, 1499, 0]) {
            let mut new = robot(&store, Division::Duel, &format!("a.R{number} 1")).await;
            new.codesize = Some(size);
            admit(&store, new).await;
        }
        let battles = [[(1, 9), (2, 1)], [(2, 3), (3, 1)], [(4, 3), (2, 1)]];
        let battles = battles.map(|scores| battle(Division::Duel, 1, &scores));
        store.record(&battles).await.unwrap();
        store.remove(&[EntryNumber(1)]).await.unwrap();

        let standings = Standings::load(&store).await.unwrap();
        assert_eq!(standings.tables().len(), 4 + 4 + 1);
        let ranking = |class| &standings.table(Division::Duel, class).unwrap().ranking;
        let sizes = [None, Some(Mini), Some(Micro), Some(Nano)].map(|c| ranking(c).rows().len());
        assert_eq!(sizes, [4, 3, 2, 1]);
        assert_eq!(ranking(None).row("a.R2 1").unwrap().aps, 50.0);
        assert_eq!(ranking(Some(Micro)).row("a.R2 1").unwrap().aps, 75.0);

        let scores = |number| -> Vec<_> {
            let tallies = standings.scores_of(number).into_iter();
            tallies
                .map(|(other, tally)| (other.0, tally.score()))
                .collect()
        };
        assert_eq!(scores(EntryNumber(1)), [(2, 90.0)]);
        assert_eq!(scores(EntryNumber(2)), [(1, 10.0), (3, 75.0), (4, 25.0)]);
        assert_eq!(
            standings.entry(Division::Duel, "a.R3 1").unwrap().number,
            EntryNumber(3)
        );
    }
);
