//! The script lines and signal connections that a conversion lists.

use crate::godot_copy::Converted;
use crate::support::{farm, host_scene, project, scene};

/// Checks that just the lines marked `#!` are listed, and that the script is unchanged.
#[track_caller]
fn lists_the_marked_lines(new: &Converted, name: &str, source: &str) {
    let lines = (1..).zip(source.lines());
    let marked: Vec<usize> = lines
        .filter(|it| it.1.contains("#!"))
        .map(|it| it.0)
        .collect();
    let warnings = new.report.warnings().iter();
    let listed: Vec<usize> = warnings
        .filter(|it| it.file() == Some(name))
        .flat_map(|it| it.line())
        .collect();
    assert_eq!(listed, marked, "{}", new.report);
    assert_eq!(new.text(name), source);
}

#[test]
fn what_a_subclass_can_no_longer_do_is_listed() {
    let base = "extends \"../addons/calendar_time/time_host.gd\" #!
enum DriveMode { A } #!
@export var drive_mode := 0 #!
signal dawn
func _process(delta):
	super._process(delta) #!
	var clocks = [] # super._process(delta)
	print(\"super._process\", $GameTimeSystem, clocks)
func _physics_process(delta): #!
	set_process(false) #!
func _ready():
	super() #!
	super.drive_microseconds(1)
	time_scale.delta_multiplier = 2.0
	auto_increment_time = false
	tick_count += 1 #!
func pause(): #!
	pass
class Inner:
	var pacing
";
    let child = "extends MyHost
func _ready():
	super._ready()
	super._enter_tree() #!
static func get_clock(): #!
	pass
";
    let base = format!("class_name MyHost {base}");
    let new = Converted::from(project(&[
        (
            "addons/calendar_time/time_host.gd",
            "extends Node\nvar tick_count := 0\n",
        ),
        ("game/base.gd", &base),
        ("game/child.gd", child),
    ]));
    lists_the_marked_lines(&new, "game/base.gd", &base);
    lists_the_marked_lines(&new, "game/child.gd", child);
}

#[test]
fn names_that_are_gone_or_taken_are_listed() {
    let source = "class_name ClockLabel #!
extends Label
const Scale = preload(\"uid://b1\") #!
const Timetable = 3 #!
const ICON = preload(\"res://addons/world_time/sun.png\") #!
const Mine = preload(\"hud.gd\")
enum TimeOfDay { DAWN }
@export var system: GameTimeSystem #!
@export var crop: AgeingComponent #!
var stamp: GameDate #!
var calendar: GameCalendar
var part := TimeOfDay.DAWN
func pause():
	super.pause()
	print(system.time_state) #!
	calendar.time_scale = TimeScale.new() #!
	Engine.time_scale = 2.0
";
    let old = farm(|_, text| text);
    let add_on = old.path().join("addons/world_time");
    std::fs::create_dir_all(&add_on).unwrap();
    for (name, text) in [
        ("time_scale.gd", "extends Resource\n"),
        ("time_scale.gd.uid", "uid://b1\n"),
        ("game_date.gd", "class_name GameDate\n"),
        ("ageing.gd", "class_name AgeingComponent\n"),
        ("../../hud.gd", source),
    ] {
        std::fs::write(add_on.join(name), text).unwrap();
    }
    lists_the_marked_lines(&Converted::from(&old), "hud.gd", source);
}

#[test]
fn a_built_in_script_is_listed_by_its_line_in_the_scene() {
    let text = scene(
        "[sub_resource type=\"GDScript\" id=\"1\"]\nscript/source = \"extends TimeHost\n\
        func _ready():\n\tsuper()\n\"\n[node name=\"Host\" type=\"Node\"]\nscript = SubResource(\"1\")",
    );
    let new = Converted::from(project(&[("host.tscn", &text)]));
    assert_eq!(
        new.text("host.tscn"),
        text.replace("\"Node\"", "\"TimeHost\"")
    );
    assert_eq!(new.warnings(), ["host.tscn:5 super"]);
}

#[test]
fn connections_to_members_that_are_gone_are_listed_and_kept() {
    let main = r#"[gd_scene format=3]
[ext_resource type="PackedScene" path="res://host.tscn" id="1"]
[ext_resource type="Script" path="res://mine.gd" id="2"]
[ext_resource type="Script" path="res://addons/calendar_time/ageing.gd" id="3"]
[node name="Main" type="Button"]
[node name="Host" parent="." instance=ExtResource("1")]
[node name="Mine" type="Node" parent="."]
script = ExtResource("2")
[node name="Crop" type="Node" parent="."]
script = ExtResource("3")
[connection signal="ticked" from="Host" to="." method="hide"]
[connection signal="pressed" from="." to="Host" method="next_day"]
[connection signal="aged" from="Crop" to="." method="hide"]
[connection signal="ready" from="Host" to="." method="hide"]
[connection signal="pressed" from="." to="Host" method="drive_microseconds" binds= [5]]
[connection signal="dawn" from="Mine" to="Mine" method="wake"]
"#;
    let new = Converted::from(project(&[
        ("main.tscn", main),
        ("host.tscn", &host_scene("", "")),
        (
            "mine.gd",
            "extends TimeHost\nsignal dawn\nfunc wake():\n\tpass\n",
        ),
    ]));
    let expected = [
        "main.tscn:9 res://addons/calendar_time/ageing.gd",
        "main.tscn:11 signal ticked",
        "main.tscn:12 method next_day",
        "main.tscn:13 signal aged",
    ];
    assert_eq!(new.warnings(), expected);
    assert!(
        new.text("main.tscn")
            .ends_with(&main[main.find("[connection").unwrap()..])
    );
}

#[test]
fn what_a_host_loses_with_its_old_node_is_listed() {
    let host = host_scene("", "process_priority = -1").replace("\"Node\"", "\"Node2D\"");
    let plain = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"host.tscn\" id=\"1\"]\n\
        [node name=\"Plain\" instance=ExtResource(\"1\")]\nscript = null\n";
    let new = Converted::from(project(&[("host.tscn", &host), ("plain.tscn", plain)]));
    let expected = [
        "host.tscn:4 type",
        "host.tscn:6 process_priority",
        "plain.tscn:4 script",
    ];
    assert_eq!(new.warnings(), expected);
}

#[test]
fn set_process_on_a_host_is_said_to_have_no_effect() {
    let host = "extends TimeHost
func stop():
	set_process(false) #!
	super.set_process(false) #!
	self.set_physics_process(false) #!
	$Sprite.set_process(false)
	super.queue_free()
	super.add_child(super.get_node(\"A\"))
";
    let menu = "extends Control
@export var typed: TimeHost
@onready var found := $World/Host
@onready var sprite := $Host/Sprite
func open():
	typed.set_process(false) #!
	found.set_process(false) #!
	%Host.set_process(false) #!
	get_node(\"../Host\").set_process(false) #!
	Clock.set_process(false) #!
	sprite.set_process(false)
	set_process(false)
";
    let connect =
        |method| format!("[connection signal=\"ready\" from=\".\" to=\".\" method=\"{method}\"]\n");
    let connections = ["set_process", "add_to_group", "emit_signal"].map(connect);
    let new = Converted::from(project(&[
        ("project.godot", "[autoload]\nClock=\"*res://host.gd\"\n"),
        ("host.tscn", &host_scene("", &connections.concat())),
        ("host.gd", host),
        ("menu.gd", menu),
    ]));
    lists_the_marked_lines(&new, "host.gd", host);
    lists_the_marked_lines(&new, "menu.gd", menu);
    assert_eq!(new.report.warnings().len(), 3 + 5 + 1, "{}", new.report);
    for warning in new.report.warnings() {
        assert!(warning.message().contains("has no effect"), "{warning}");
    }
}

#[test]
fn c_sharp_that_names_what_is_gone_is_listed() {
    let source =
        "var script = GD.Load<GDScript>(\"res://addons/world_time/game_time_system.gd\"); // #!
var state = system.Get(\"time_state\"); // #!
// system.Get(\"time_state\");
label.Set(\"text\", time_state);
";
    let new = Converted::from(project(&[("Hud.cs", source)]));
    lists_the_marked_lines(&new, "Hud.cs", source);
}
