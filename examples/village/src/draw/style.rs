//! The colours and sizes that the panels and the bars share.

use ratatui::style::Color;

pub(super) const PAPER: Color = Color::from_u32(0x14161f);
pub(super) const INK: Color = Color::from_u32(0xd8d6cf);
pub(super) const FAINT: Color = Color::from_u32(0x858ba3);
pub(super) const GOLD: Color = Color::from_u32(0xf2c261);
pub(super) const GREEN: Color = Color::from_u32(0x8fce7a);
pub(super) const PINK: Color = Color::from_u32(0xf08fb0);

pub(super) const SIDEBAR_WIDTH: u16 = 32;
