// build.rs makes a module of each page, with links and pictures that work in rustdoc.
#![doc = include_str!(concat!(env!("OUT_DIR"), "/README.md"))]

include!(concat!(env!("OUT_DIR"), "/pages.rs"));

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod repository_readme {}
