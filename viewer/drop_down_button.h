#pragma once

#include <QPushButton>

namespace orrery {

/// Looks like a closed drop-down list, for a pop-up that is not one. Its title never widens it.
class DropDownButton : public QPushButton {
public:
    DropDownButton();

    void setTitle(QString title) { setText(title.replace('&', "&&")); }
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace orrery
