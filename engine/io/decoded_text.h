#pragma once

#include "engine/core/result.h"

#include <QByteArray>

namespace orrery {

struct DecodedText {
    QByteArray utf8; // With U+FFFD for what was not valid.
    Status validity; // Names the first line that was not.
};

/// From UTF-8, or from the encoding that a byte-order mark names.
DecodedText decodeText(const QByteArray& bytes);

} // namespace orrery
