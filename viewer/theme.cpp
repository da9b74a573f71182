#include "viewer/theme.h"

#include "viewer/icons.h"
#include "viewer/qt_text.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QProxyStyle>
#include <QToolTip>

#include <utility>

namespace orrery {
namespace {

Theme darkTheme() {
    return {.window = 0x24272e,
            .panel = 0x1c1e24,
            .field = 0x31353e,
            .border = 0x3b404b,
            .text = 0xdfe3ea,
            .dimText = 0x949cab,
            .accent = 0x4c9aff,
            .selected = 0xffa833,
            .keyed = 0xf2c14e,
            .simulated = 0x4fd1b5,
            .error = 0xff7a70,
            .axes = {0xf0595c, 0x7cc947, 0x4f8ff7}};
}

Theme lightTheme() {
    return {.window = 0xeceef2,
            .panel = 0xf9fafb,
            .field = 0xffffff,
            .border = 0xc9ced7,
            .text = 0x1f2430,
            .dimText = 0x646d7c,
            .accent = 0x1f6fe0,
            .selected = 0xe88200,
            .keyed = 0xa86f00,
            .simulated = 0x0a8770,
            .error = 0xc9302a,
            .axes = {0xdc3a3f, 0x4d9e1c, 0x2a6fe0},
            .backdrop = {{0.84F, 0.87F, 0.92F}, {0.72F, 0.74F, 0.78F}, {0.25F, 0.28F, 0.34F}},
            .isDark = false};
}

Theme& current() {
    static Theme active = darkTheme();
    return active;
}

thread_local const Theme* ofThread = nullptr;

QPalette paletteOf(const Theme& colors) {
    QPalette palette(colors.field, colors.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, mixed(colors.window, colors.dimText, 0.6F));
    }
    palette.setColor(QPalette::Base, colors.panel);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::ToolTipBase, colors.field);
    palette.setColor(QPalette::PlaceholderText, colors.dimText);
    palette.setColor(QPalette::Highlight, mixed(colors.panel, colors.accent, 0.32F));
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

QString styleSheetOf(const Theme& colors) {
    QFile file(":/theme.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@window", colors.window},
        {"@panel", colors.panel},
        {"@field", colors.field},
        {"@border", colors.border},
        {"@text", colors.text},
        {"@dim", colors.dimText},
        {"@accent", colors.accent},
        {"@keyed", colors.keyed},
        {"@simulated", colors.simulated},
        {"@error", colors.error},
        {"@hover", mixed(colors.window, colors.text, 0.1F)},
        {"@chosen", mixed(colors.panel, colors.accent, 0.32F)}};
    for (const auto& [name, color] : names)
        sheet.replace(name, color.name());
    return sheet;
}

/// Gives message boxes the icons that notices have.
class ThemedStyle final : public QProxyStyle {
public:
    ThemedStyle() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        if (which == SP_MessageBoxWarning)
            return icon("warning", theme().keyed);
        return QProxyStyle::standardIcon(which, option, widget);
    }
};

} // namespace

QColor mixed(const QColor& base, const QColor& tint, float share) {
    const auto channels = [](const QColor& color) { return Vec3f(color.redF(), color.greenF(), color.blueF()); };
    return toColor(mix(channels(base), channels(tint), share));
}

QColor Theme::world(std::size_t index) const {
    return toColor(worldColor(index) * (isDark ? 1.0F : 0.78F));
}

const Theme& theme() {
    return ofThread ? *ofThread : current();
}

QFont interfaceFont() {
    QFont font = QFontDatabase::hasFamily("Inter") ? QFont("Inter") : QGuiApplication::font();
    font.setPixelSize(12);
    return font;
}

ThreadTheme::ThreadTheme(bool dark) : own_(dark ? darkTheme() : lightTheme()), outer_(std::exchange(ofThread, &own_)) {}

ThreadTheme::~ThreadTheme() {
    ofThread = outer_;
}

void applyTheme(bool dark) {
    static std::once_flag once;
    std::call_once(once, [] {
        QApplication::setStyle(new ThemedStyle);
        QApplication::setFont(interfaceFont());
    });
    current() = dark ? darkTheme() : lightTheme();
    QApplication::setPalette(paletteOf(current()));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(styleSheetOf(current()));
}

} // namespace orrery
