#pragma once

#include "engine/scene/path_names.h"
