#include "viewer/contacts/contact_words.h"

#include "engine/core/text.h"
#include "viewer/qt_text.h"

namespace orrery {

QString forceText(double newtons) {
    if (newtons >= 1e3)
        return newtons >= 1e6 ? QString::number(newtons / 1e6, 'g', 4) + " MN"
                              : QString::number(newtons / 1e3, 'g', 4) + " kN";
    return QString::number(newtons, 'g', 3 + int(newtons >= 100)) + " N";
}

QString gripText(const ContactFacts& contact) {
    switch (contact.grip) {
    case ContactFacts::Grip::Sticking: return "sticking";
    case ContactFacts::Grip::Sliding:
        return toQt("sliding at " + formatNumber(contact.slip, contact.slip < 1 ? 3 : 2) + " m/s");
    case ContactFacts::Grip::Unloaded: break;
    }
    return "touching";
}

} // namespace orrery
