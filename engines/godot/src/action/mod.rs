//! Time for one part of the scene, and timers.
