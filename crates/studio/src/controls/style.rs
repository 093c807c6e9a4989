//! The colours, letters and spacing of the window.

use egui::{
    Color32, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, Style, TextStyle, Visuals,
    style::HandleShape, vec2,
};
use ghostline_core::{Palette, Theme, Verdict, World};

use super::color;
use crate::futures::amber;

pub const FIELD_MARGIN: Margin = Margin::symmetric(7, 4);
pub const ROUNDING: u8 = 6;

/// The fates that lose a game, each with its words.
pub type Losses = &'static [(Verdict, &'static str)];

pub fn losses(world: &impl World) -> Losses {
    world.abilities().game().map_or(&[], |game| game.losses)
}

/// The window's colours by their role. They are cut from the palette that the worlds draw in.
pub struct Colors {
    pub page: Color32,
    pub panel: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub faint: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub soon: Color32,
    pub late: Color32,
    pub fate: Color32,
    pub pinned: Color32,
}

impl Colors {
    pub fn of(visuals: &Visuals) -> Self {
        let is_dark = visuals.dark_mode;
        let palette = if is_dark { Palette::DARK } else { Palette::LIGHT };
        let shade = |dark: f64, light: f64| {
            color(palette.background.mix(palette.scenery, if is_dark { dark } else { light }))
        };
        let lettering = |dark: f64, light: f64| {
            color(palette.scenery.mix(palette.ink, if is_dark { dark } else { light }))
        };
        Self {
            page: color(palette.background),
            panel: shade(0.1, 0.0),
            control: shade(0.3, 0.13),
            hovered: shade(0.48, 0.25),
            line: shade(0.33, 0.27),
            faint: lettering(0.42, 0.42),
            text: lettering(0.85, 0.95),
            strong: color(palette.ink),
            soon: color(palette.soon.mix(palette.ink, if is_dark { 0.0 } else { 0.25 })),
            late: color(palette.late),
            fate: color(palette.highlight),
            pinned: color(amber(is_dark)),
        }
    }

    /// A loss must not have the colour of a goal.
    pub fn of_verdict(&self, verdict: Verdict, losses: Losses) -> Color32 {
        match verdict {
            _ if losses.iter().any(|&(lost, _)| lost == verdict) => self.text,
            Verdict::Extinct | Verdict::Escapes | Verdict::Fails | Verdict::Unknown => self.text,
            _ => self.fate,
        }
    }
}

pub fn next_theme(theme: Theme) -> Theme {
    Theme::ALL.iter().copied().skip_while(|&other| other != theme).nth(1).unwrap_or(Theme::ALL[0])
}

/// The classic looks differ from world to world, and have the dark window around them.
pub fn apply(context: &egui::Context, theme: Theme) {
    context.all_styles_mut(shape);
    context.set_theme(if theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark });
}

pub fn panel_frame(visuals: &Visuals, margin: Margin) -> Frame {
    Frame::new().fill(visuals.panel_fill).inner_margin(margin)
}

pub fn dialog_frame(context: &egui::Context) -> Frame {
    Frame::popup(&context.global_style()).inner_margin(20).corner_radius(2 * ROUNDING)
}

fn shape(style: &mut Style) {
    let sizes = [
        (TextStyle::Small, 11.5),
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Heading, 19.0),
    ];
    style.text_styles.extend(sizes.map(|(role, size)| (role, FontId::proportional(size))));
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 6.0), vec2(9.0, 3.0));
    (spacing.interact_size, spacing.slider_rail_height) = (vec2(24.0, 24.0), 4.0);
    spacing.combo_height = 340.0;
    spacing.scroll.dormant_handle_opacity = 0.35;
    tint(&mut style.visuals);
}

fn tint(visuals: &mut Visuals) {
    let colors = Colors::of(visuals);
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, colors.panel, colors.text),
        (&mut widgets.inactive, colors.control, colors.text),
        (&mut widgets.hovered, colors.hovered, colors.strong),
        (&mut widgets.open, colors.hovered, colors.strong),
        (&mut widgets.active, colors.hovered, colors.strong),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
        (widget.fg_stroke, widget.expansion) = (Stroke::new(1.4, text), 0.0);
        widget.corner_radius = CornerRadius::same(ROUNDING);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colors.line);
    // It also marks the control that has the keyboard's focus.
    widgets.active.bg_stroke = Stroke::new(1.0, colors.soon);
    visuals.selection.bg_fill = colors.panel.lerp_to_gamma(colors.soon, 0.28);
    visuals.selection.stroke = Stroke::new(1.0, colors.strong);
    (visuals.panel_fill, visuals.window_fill) = (colors.panel, colors.panel);
    (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (colors.page, Some(colors.control));
    (visuals.window_stroke, visuals.weak_text_color) =
        (Stroke::new(1.0, colors.line), Some(colors.faint));
    visuals.error_fg_color = if visuals.dark_mode {
        Color32::from_rgb(255, 138, 128)
    } else {
        Color32::from_rgb(186, 38, 38)
    };
    visuals.warn_fg_color = colors.pinned;
    let shadow = Color32::from_black_alpha(if visuals.dark_mode { 90 } else { 30 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: shadow };
    (visuals.slider_trailing_fill, visuals.handle_shape) =
        (true, HandleShape::Rect { aspect_ratio: 0.4 });
    // A blinking cursor would wake the window twice a second.
    visuals.text_cursor.blink = false;
}

/// Whether the window is as narrow as a phone's, so that things go under each other or are left out.
pub fn is_narrow(ui: &egui::Ui) -> bool {
    ui.ctx().content_rect().width() < 700.0
}

/// Whether it is as low as a phone on its side, so that nothing more should go over or under the canvas.
pub fn is_low(ui: &egui::Ui) -> bool {
    ui.ctx().content_rect().height() < 480.0 && !is_narrow(ui)
}
