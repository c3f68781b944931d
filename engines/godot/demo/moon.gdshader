shader_type canvas_item;
render_mode unshaded;

// The share of its period that has passed: 0 is new, and 0.5 is full.
uniform float fraction = 0.5;

void fragment() {
	// The disc takes up 0.3 of the picture on each side of its middle.
	vec2 at = (UV - 0.5) / 0.3;
	vec3 surface = vec3(at, sqrt(max(1.0 - dot(at, at), 0.0)));
	vec3 to_sun = vec3(sin(fraction * TAU), 0.0, -cos(fraction * TAU));
	float lit = smoothstep(-0.05, 0.05, dot(surface, to_sun));
	float glow = 0.5 - 0.5 * cos(fraction * TAU);
	COLOR.a *= length(at) > 1.03 ? glow : mix(0.12, 1.0, lit);
}
