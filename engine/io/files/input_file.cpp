#include "engine/io/files/input_file.h"

#include <mutex>
#include <set>

namespace orrery {
namespace {

struct Register {
    std::mutex mutex;
    std::multiset<QString> paths;
};

/// Each input shares in it, so that it outlasts them when the program ends.
const std::shared_ptr<Register>& theRegister() {
    static const auto inputs = std::make_shared<Register>();
    return inputs;
}

} // namespace

InputFile::InputFile(const QString& path) {
    const std::shared_ptr<Register>& inputs = theRegister();
    const std::scoped_lock lock(inputs->mutex);
    const auto entry = inputs->paths.insert(path);
    path_.reset(&*entry, [inputs, entry](const QString* /*path*/) {
        const std::scoped_lock leaving(inputs->mutex);
        inputs->paths.erase(entry);
    });
}

QStringList InputFile::all() {
    const std::scoped_lock lock(theRegister()->mutex);
    return {theRegister()->paths.begin(), theRegister()->paths.end()};
}

} // namespace orrery
