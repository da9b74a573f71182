#include "viewer/commands/keymap.h"

#include <QKeyEvent>
#include <QSettings>

#include <algorithm>
#include <array>

namespace orrery {
namespace {

const QString shortcutsGroup = "shortcuts";

QString settingOf(const QString& id) {
    return shortcutsGroup + '/' + id;
}

} // namespace

Keymap::Keymap() {
    reserve(Qt::Key_Escape, "cancels");
    for (const char* key : {"Return", "Enter"})
        reserve(QKeySequence(key), "confirms");
    for (const char* key : {"Tab", "Shift+Tab", "Backtab", "Shift+Backtab"})
        reserve(QKeySequence(key), "moves the focus");
}

void Keymap::declare(const QString& id, const QString& name, const QList<QKeySequence>& defaults) {
    Binding& declared = bindings_[id];
    declared.name = name;
    declared.defaults = defaults;
}

void Keymap::reserve(const QKeySequence& key, const QString& purpose) {
    reserved_[key] = purpose;
}

void Keymap::load() {
    const QSettings settings;
    for (auto& [id, bound] : bindings_) {
        bound.assigned = bound.defaults;
        const QVariant stored = settings.value(settingOf(id));
        if (!stored.isValid())
            continue;
        const QString text = stored.toStringList().join(','); // A comma outside quotes reads as a list.
        const QList<QKeySequence> keys = text.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(text);
        if (const Status usable = check(keys))
            bound.assigned = keys;
        else
            qWarning("Ignoring the setting %s=%s: %s", qPrintable(settingOf(id)), qPrintable(text),
                     usable.error().message.c_str());
    }
    emit changed();
}

QList<QKeySequence> Keymap::working(const QString& id) const {
    QList<QKeySequence> keys = assigned(id);
    keys.removeIf([&](const QKeySequence& key) { return holdersOf(key).front() != id; });
    return keys;
}

bool Keymap::matches(const QString& id, const QKeyEvent& event) const {
    return working(id).contains(shortcutOf(event));
}

QStringList Keymap::holdersOf(const QKeySequence& key) const {
    QStringList byChoice;
    QStringList byDefault;
    for (const auto& [id, bound] : bindings_)
        if (bound.assigned.contains(key))
            (bound.defaults.contains(key) ? byDefault : byChoice) << id;
    return byChoice + byDefault;
}

Status Keymap::assign(const QString& id, const QList<QKeySequence>& keys) {
    ORRERY_TRY(check(keys));
    Binding& bound = bindings_.at(id);
    bound.assigned = keys;
    if (keys == bound.defaults)
        QSettings().remove(settingOf(id));
    else
        QSettings().setValue(settingOf(id), QKeySequence::listToString(keys));
    emit changed();
    return {};
}

void Keymap::reset(const QString& id) {
    QSettings().remove(settingOf(id));
    load();
}

void Keymap::resetAll() {
    QSettings().remove(shortcutsGroup);
    load();
}

const Keymap::Binding& Keymap::binding(const QString& id) const {
    static const Binding none;
    const auto found = bindings_.find(id);
    return found == bindings_.end() ? none : found->second;
}

Status Keymap::check(const QList<QKeySequence>& keys) const {
    if (keys.size() > mostShortcuts)
        return fail("a command has at most {} shortcuts", mostShortcuts);
    for (const QKeySequence& key : keys) {
        if (key.count() != 1 || key[0].key() == Qt::Key_unknown)
            return fail("a shortcut is one key with any modifiers, such as Ctrl+Shift+J");
        const std::string name = key.toString(QKeySequence::NativeText).toStdString();
        if (const auto taken = reserved_.find(key); taken != reserved_.end())
            return fail("{} {}, so it cannot be a shortcut", name, taken->second.toStdString());
        if (keys.count(key) > 1)
            return fail("the command already has {}", name);
    }
    return {};
}

Keymap& keymap() {
    static Keymap shared;
    return shared;
}

QKeySequence shortcutOf(const QKeyEvent& event) {
    const int key = event.key();
    constexpr std::array notKeys{Qt::Key_unknown, Qt::Key_AltGr,   Qt::Key_Super_L,
                                 Qt::Key_Super_R, Qt::Key_Hyper_L, Qt::Key_Hyper_R};
    if (key == 0 || (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) || std::ranges::count(notKeys, key) > 0)
        return {};
    Qt::KeyboardModifiers modifiers = event.modifiers() & ~(Qt::KeypadModifier | Qt::GroupSwitchModifier);
    if (key > Qt::Key_Space && key < Qt::Key_Escape && !QChar::isLetter(static_cast<char32_t>(key)))
        modifiers &= ~Qt::ShiftModifier; // It went into making the symbol.
    return QKeyCombination(modifiers, static_cast<Qt::Key>(key));
}

QString shortcutText(const QString& id) {
    return keymap().working(id).value(0).toString(QKeySequence::NativeText);
}

QString withShortcut(const QString& text, const QString& id) {
    const QString key = shortcutText(id);
    return key.isEmpty() ? text : text + " (" + key + ')';
}

QString howToRun(const QString& id) {
    const QString key = shortcutText(id);
    return key.isEmpty() ? "choose " + keymap().nameOf(id) : "press " + key;
}

} // namespace orrery
