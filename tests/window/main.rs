//! The real window, end to end. Every post here is invented.

#![cfg(target_os = "linux")]

mod agreeing;
mod browsing;
mod demo;
mod driver;
mod labelling;
mod lookup;
mod reviewing;
mod shell;
mod upkeep;
