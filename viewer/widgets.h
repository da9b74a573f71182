#pragma once

#include <QLabel>
#include <QToolButton>

namespace orrery {

/// Picks one of the theme's colours for a widget; see theme.qss.
void setTone(QWidget& widget, const char* tone);

/// Its text is never read as markup.
QLabel* plainLabel(const QString& text = {}, const char* tone = "");
/// It takes no focus from a click, so that shortcuts keep their target.
QToolButton* iconButton(std::string_view iconName, const QString& tip);
QToolButton* linkButton(const QString& text, const QString& tip);

/// A one-line label that gives up the start of its text rather than widen its panel.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* tone = "");

    void setFullText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace orrery
