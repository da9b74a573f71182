#pragma once

#include "engine/scene/hierarchy/path_names.h"
