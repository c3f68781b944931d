//! Routines, and the component that follows one.
