#pragma once

#include "engine/analysis/contact_facts.h"

#include <QString>

namespace orrery {

/// To about three digits, in N, kN or MN.
QString forceText(double newtons);
/// Such as "sliding at 0.4 m/s".
QString gripText(const ContactFacts& contact);

} // namespace orrery
