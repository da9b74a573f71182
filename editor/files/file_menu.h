#pragma once

#include "editor/editor.h"

namespace orrery {

class DocumentFiles;

void fillFileMenu(QMenu& menu, Editor& editor, DocumentFiles& files);

} // namespace orrery
