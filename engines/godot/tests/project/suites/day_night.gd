extends "res://suite.gd"
## Moonlight, and the light of calendars that have no times of day.

const NIGHT := Color(0.3, 0.35, 0.6)
const MOONS := "moons = [{ name = 'Pale', period_days = 28 }, { name = 'Red', period_days = 4 }]"


func new_service(clock: GameClock, nodes := {}) -> DayNightCycleService:
	var service := DayNightCycleService.new()
	service.clock = clock
	for property in nodes:
		service.set(property, nodes[property])
		service.add_child(nodes[property])
	add_child(service)
	return service


func go_to(service: DayNightCycleService, at: int):
	service.clock.jump_to(at)
	await frames(2)


func near(actual, expected):
	var is_number: bool = actual is float
	var is_near = abs(actual - expected) < 1e-4 if is_number else actual.is_equal_approx(expected)
	same(expected if is_near else actual, expected)


func new_world() -> WorldEnvironment:
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	return world


func test_a_calendar_with_no_times_of_day_has_day_and_night_in_2d_and_3d():
	for clock in [GameClock.new(), new_clock("gregorian"), new_clock("four_seasons"), farm_clock()]:
		var flat := new_service(clock, {target = CanvasModulate.new()})
		var sun := DirectionalLight3D.new()
		var deep := new_service(clock, {sun = sun, world_environment = new_world()})
		for case in [[0, "Night", NIGHT, 0.0, 0.1], [12, "Day", Color.WHITE, 1.0, 1.0]]:
			await go_to(flat, case[0] * HOUR)
			same([flat.time_of_day, flat.transition_progress], [case[1], 1.0])
			near(flat.target.color, case[2])
			near(sun.light_energy, case[3])
			near(deep.world_environment.environment.background_energy_multiplier, case[4])
		same(clock.moment().time_of_day, "")
		flat.free()
		deep.free()


func test_the_suns_times_of_day_come_in_order_and_take_the_designers_looks():
	var service := new_service(new_clock("four_seasons"))
	service.colors = {dawn = Color.RED, dusk = Color.BLUE}
	var names := []
	for minute in range(0, 1440, 10):
		service.clock.jump_to(minute * MINUTE)
		if names.is_empty() or names[-1] != service.time_of_day:
			names.append(service.time_of_day)
	same(names, ["Night", "Dawn", "Day", "Dusk", "Night"])
	for case in [[6, Color.RED], [18, Color.BLUE]]:
		service.clock.jump_to(case[0] * HOUR)
		near(service.color, case[1])


func test_the_suns_light_never_jumps_even_near_a_pole():
	var sun := """sun = [
		{ on = { month = 1, day = 1 }, rise = '11:30', set = '12:30' },
		{ on = { month = 2, day = 1 }, always = 'down' },
		{ on = { month = 3, day = 1 }, rise = '0:30', set = '23:30' },
		{ on = { month = 4, day = 1 }, always = 'up' }]"""
	var service := new_service(farm_clock("", [1, 1, 1, 1], sun))
	service.energies = {Dawn = 1.0, Dusk = 0.0}
	var last := service.energy
	var steepest := 0.0
	for minute in range(0, 4 * 1440, 4):
		service.clock.jump_to(minute * MINUTE)
		steepest = maxf(steepest, absf(service.energy - last))
		last = service.energy
	same(steepest > 0.01 and steepest < 0.1, true)


func test_a_moment_tells_where_each_moon_stands():
	var full: GameMoment = farm_clock("1-1-15 0:00", [28, 28, 28, 28], MOONS).moment()
	var expected := {elevation = PI / 4, azimuth = PI, illumination = 1.0, brightness = 1.0}
	for key in expected:
		near(full.moons[0][key], expected[key])


func test_the_moons_light_follows_its_phase_and_is_off_below_the_horizon():
	var moon := DirectionalLight3D.new()
	var service := new_service(farm_clock("", [28, 28, 28, 28], MOONS), {moon = moon})
	service.moon_energy = 2.0
	await go_to(service, 14 * DAY)
	near(-moon.basis.z, Vector3(0, -1, -1).normalized())
	near(moon.light_energy, 2.0)
	near(moon.light_color, service.moon_color)
	# A waxing moon is high in the evening, and has set before dawn.
	await go_to(service, 6 * DAY + 20 * HOUR)
	near(moon.light_energy, 1.0 - cos(TAU * (6 + 20 / 24.0) / 28))
	for at in [7 * DAY + 4 * HOUR, 14 * DAY + 12 * HOUR, 6 * DAY + 15 * HOUR, 28 * DAY]:
		await go_to(service, at)
		same([at, moon.light_energy, service.moonlight], [at, 0.0, 0.0])
	service.moon_name = "red"
	await go_to(service, 2 * DAY)
	near(moon.light_energy, 2.0)
	moon.free()
	await frames(2)
	same(service.moon, null)


func test_a_preset_has_a_full_moon_every_night():
	var service := new_service(new_clock("four_seasons"), {moon = DirectionalLight2D.new()})
	for case in [[3 * DAY, 0.25], [3 * DAY + 12 * HOUR, 0.0], [17 * DAY, 0.25]]:
		await go_to(service, case[0])
		near(service.moon.energy, case[1])


func test_the_moon_tints_the_night_only_when_asked():
	var clock := farm_clock("", [28, 28, 28, 28], MOONS)
	var service := new_service(clock, {target = CanvasModulate.new()})
	await go_to(service, 14 * DAY)
	near(service.target.color, NIGHT)
	service.moon_tint = 0.5
	service.moon_color = Color(0.5, 0.15, 1.0)
	var cases := {14 * DAY: Color(0.4, 0.35, 0.8), 28 * DAY: NIGHT, 12 * HOUR: Color.WHITE}
	for at in cases:
		await go_to(service, at)
		near(service.target.color, cases[at])


func test_the_moon_is_kept_out_of_godots_own_skies_and_not_of_a_shaders():
	for case in [[ProceduralSkyMaterial.new(), 1], [ShaderMaterial.new(), 0]]:
		var world := new_world()
		world.environment.sky = Sky.new()
		world.environment.sky.sky_material = case[0]
		var nodes := {world_environment = world, moon = DirectionalLight3D.new()}
		var service := new_service(GameClock.new(), nodes)
		await go_to(service, 0)
		same(service.moon.sky_mode, case[1])
		service.free()


func test_a_bad_value_is_reported_and_changes_nothing():
	var service := new_service(valley_clock(), {moon = OmniLight3D.new()})
	await go_to(service, 4 * DAY)
	for case in [["moon_energy", -1.0], ["moon_energy", INF], ["moon_tint", NAN], ["moon_tint", 2]]:
		service.set(case[0], case[1])
		reported(case[0])
	same([service.moon_energy, service.moon_tint], [0.25, 0.0])
	service.moon_name = "Blood"
	await frames(4)
	reported("Blood")
	same(service.moon.light_energy, 0.0)


func test_the_preview_does_nothing_in_a_game():
	var service := new_service(GameClock.new(), {target = CanvasModulate.new()})
	service.preview_hour = 12
	await go_to(service, 0)
	same([service.preview_enabled, service.time_of_day], [false, "Night"])


func test_a_game_with_no_debugger_does_not_listen_for_one():
	new_host([GameClock.new()])
	same(EngineDebugger.has_capture("clock"), EngineDebugger.is_active() and OS.is_debug_build())
