use super::Rankings;

fn rows(text: &str) -> Result<Vec<(String, f64)>, String> {
    let rows = Rankings::parse(text.as_bytes())?.rows.into_iter();
    Ok(rows.map(|(_, row)| (row.id, row.aps)).collect())
}

#[test]
fn every_form_gives_the_same_rows() {
    let clean = [("a.B 1.0".to_owned(), 61.5), ("c.D x&y".to_owned(), 38.0)];
    for text in [
        "rank\tname\taps\n1\ta.B 1.0\t61.5\n2\tc.D x&y\t38\n",
        "\u{feff}APS,Name\r\n61.5,\"a.B\u{a0} 1.0\"\r\n\r\n38%, c.D x&y ,,",
        "sep=;\nname;aps\ra.B 1.0;61,5\rname;aps\rc.D x&y;38\r;\r",
        "# Saved today\n#\tname\taps\n1\ta.B 1.0\t61.5\n# Second\n#2\tc.D x&y\t38\n",
        "| name | aps |\n|---|--:|\n| a.B 1.0 | 61.5 |\n| c.D x&y | 38 |",
        "RANKINGS\n\tFlag\tCompetitor\tAPS\tAPS CI\n1\t\ta.B 1.0\t61.50\t±0.1\n2\t\tc.D x&y\t38\tn/a",
        "id,aps,pairings\na.B 1.0,61.5,1\nc.D x&y,38,1\nnew.Comer 1,0,0",
        r#"[{"name":"a.B 1.0","APS":61.50,"APS_CI":None,"PWIN":nan,"battles":2},
            {"name":"c.D x&y","APS":38.00,"APS_CI":-1.00,"PWIN":0.00,"battles":2}]"#,
        r#"{"division":"melee","rows":[{"id":"a.B 1.0","aps":61.5},{"id":"c.D x&y","aps":38}]}"#,
        "<html>RANKINGS WITH 2 BOTS<table><tr><td>menu</td></tr></table><table>
            <tr><th><a href=x></a></th><th><a href=x>Competitor</a></th><th><a href=x>-APS</a></th></tr>
            <tr><td><img src=f.gif></td><td><a href='?a=1&amp;b'>a.B 1.0</a> <b>new</b></td><td>61.50</td></tr>
            <tr><td></td><th>c.D x&amp;y</th><td>38.00<small> &plusmn;0.20</small></td></tr></table>",
    ] {
        assert_eq!(rows(text).as_deref(), Ok(&clean[..]), "{text}");
    }
}

#[test]
fn a_mistake_is_named() {
    for (text, cause) in [
        ("", "no table"),
        ("name,score\na.B 1,50", "no table"),
        (
            "<table><tr><th>name</th><th>aps</th></tr><tr><td>a.B</td><td>5</td></tr>",
            "no table",
        ),
        ("RANKINGS WITH 2 BOTS\nname,aps\na.B 1,50", "only 1 of 2"),
        ("name,aps\n", "ranks no robot"),
        ("[{\"name\":", "JSON is damaged"),
        (
            "name,aps\na.B 1,50\nc.D 1,NaN",
            "row 2: c.D 1 has the APS \"NaN\"",
        ),
        ("name,aps\na.B 1,101", "from 0 to 100"),
        ("name,aps\na.B 1,50,5", "more cells"),
        ("name,aps\n,50", "no name"),
        (r#"[{"name":null,"aps":50}]"#, "no name"),
        (
            "name,aps\na.B 1,50\na.B 1,51",
            "row 2: a.B 1 is listed twice",
        ),
    ] {
        let error = rows(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
