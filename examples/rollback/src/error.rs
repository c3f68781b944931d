/// A result with an error from the clocks, from postcard or from GGRS.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
