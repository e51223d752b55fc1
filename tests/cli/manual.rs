//! Shell completions and manual pages.

use std::process::Command;

use crate::Desk;

#[test]
fn bash_completes_commands_and_options_but_not_the_worker() {
    let desk = Desk::new();
    desk.write("jarena.bash", desk.stdout("completions bash"));
    let complete = |before: &str, word: &str| {
        let script = format!(
            "source jarena.bash; COMP_WORDS=({before} {word}); COMP_CWORD=$((${{#COMP_WORDS[@]}}-1))
             _jarena jarena {word} \"${{COMP_WORDS[COMP_CWORD-1]}}\"; echo -n ${{COMPREPLY[*]}}"
        );
        let mut bash = Command::new("bash");
        let output = bash.args(["-c", &script]).current_dir(&desk.0).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(complete("jarena", "batt"), "battle");
    assert_eq!(complete("jarena battle", "--res"), "--results");
    assert_eq!(complete("jarena", "work"), "");
}

#[test]
fn each_command_has_a_manual_page() {
    let desk = Desk::new();
    assert!(desk.stdout("man").contains(r"jarena\-battle(1)"));
    desk.run("man --out man1", 0);
    assert!(desk.read("man1/jarena-battle.1").contains(r"\-\-results"));
    assert!(!desk.path("man1/jarena-worker.1").exists());
}
