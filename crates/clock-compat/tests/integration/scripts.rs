use clock_compat::migrate;

use crate::support::project;

const SCRIPT: &str = r#"extends Node
# time_scale in a comment
var scale: TimeScale = preload("res://addons/x/time_scale.gd").new()
var text = """it's the time_scale
auto_increment_time \""" in prose"""
func _ready():
	Engine.time_scale = my_time_scale + élan_time_scale
	$Host.auto_increment_time = false # 時
	host.set("time_scale", scale); host.time_scale = scale
"#;

#[test]
fn lines_that_use_a_deprecated_name_are_listed() {
    let crlf = format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"));
    for script in [SCRIPT, &crlf] {
        let folder = project(&[("ui/hud.gd", script), ("addons/calendar_time/a.gd", script)]);
        let migration = migrate(&folder).unwrap();
        let warnings = migration.report().warnings();
        let found: Vec<_> = warnings
            .iter()
            .map(|entry| (entry.line().unwrap(), entry.old_name()))
            .collect();
        assert_eq!(
            found,
            [
                (3, "TimeScale"),
                (3, "time_scale.gd"),
                (8, "auto_increment_time"),
                (9, "time_scale")
            ]
        );
        let expected = "ui/hud.gd:8: auto_increment_time -> drive_mode: $Host.auto_increment_time = false # 時";
        assert_eq!(warnings[2].to_string(), expected);
        assert_eq!(migration.imports(), []);
        assert_eq!(
            migrate(folder.path().join("ui/hud.gd"))
                .unwrap()
                .report()
                .warnings()
                .len(),
            4
        );
    }
}
