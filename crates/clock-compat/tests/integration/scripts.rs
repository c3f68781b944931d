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

#[test]
fn the_name_of_a_node_and_mere_text_are_not_deprecated() {
    let is_listed = |code: &str| {
        let script = format!("func _ready():\n\tfirst()\n\t{code}\n");
        migrate(project(&[("a.gd", &script)])).is_ok()
    };
    for code in [
        "%TimeScale.value = 1",
        "$TimeScale.value = 1",
        "$Panel/TimeScale/time_scale.value = 1",
        "$Panel/%TimeScale.value = 1",
        "%Panel/TimeScale.value = 1",
        "$/root/GameTimeSystem.show()",
        "$\"TimeScale\".hide(); %'TimeScale'.hide()",
        "return %TimeScale",
        "var a = 2 * %TimeScale.value + f(%time_scale)",
        "get_node(\"TimeScale\"); get_node(^\"time_scale\"); find_child('GameTimeSystem')",
        "label.text = \"TimeScale\"; print(\"time_scale\", [\"time_scale\"])",
        "Engine.set(\"time_scale\", 2); tween.tween_property(Engine, \"time_scale\", 1, 1)",
        "pass # it's the time_scale",
    ] {
        assert!(!is_listed(code), "{code}");
    }
    for code in [
        "%TimeScale.time_scale = null",
        "$Path/Host.auto_increment_time = false",
        "var a = 5 % time_scale",
        "var a = f(b)%time_scale",
        "var a = \"#%s\" %time_scale",
        "var a = (\"%s\"\n\t\t% time_scale)",
        "var a = $Slider.value/time_scale",
        "var a = $Host as GameTimeSystem",
        "host.set(&\"time_scale\", null)",
        "host[\"auto_increment_time\"] = false",
        "if \"time_scale\" in host: pass",
    ] {
        assert!(is_listed(code), "{code}");
    }
}
