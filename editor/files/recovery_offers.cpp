#include "editor/files/recovery_offers.h"

#include "viewer/notices.h"

#include <QLocale>
#include <QPointer>

namespace orrery {
namespace {

constexpr std::array topics{"recovery 1", "recovery 2", "recovery 3"};

QString describe(const Orphan& orphan) {
    return QString("Orrery did not close normally, and kept the unsaved changes to “%1” from %2.%3")
        .arg(orphan.origin.name, QLocale().toString(orphan.written, QLocale::ShortFormat),
             orphan.isOriginNewer ? " The file itself has changed since." : "");
}

} // namespace

void RecoveryOffers::search() {
    worker_.run(findOrphans, [this](const std::vector<Orphan>& orphans) {
        for (const char* topic : topics)
            notices_.withdraw(topic);
        waiting_.assign(orphans.begin(), orphans.end());
        fill();
    });
}

void RecoveryOffers::fill() {
    for (const char* topic : topics) {
        if (!waiting_.empty() && notices_.textOf(topic).isEmpty()) {
            offer(topic, waiting_.front());
            waiting_.pop_front();
        }
    }
}

void RecoveryOffers::offer(const QString& topic, const Orphan& orphan) {
    const auto answer = [&](void (RecoveryOffers::*act)(const Orphan&)) {
        return [offers = QPointer(this), act, orphan] {
            if (!offers)
                return;
            offers->fill();
            std::invoke(act, *offers, orphan);
        };
    };
    notices_.post(topic, {.text = describe(orphan),
                          .choices = {{"Recover", answer(&RecoveryOffers::accepted)},
                                      {"Discard", answer(&RecoveryOffers::discard)}}});
}

void RecoveryOffers::discard(const Orphan& orphan) {
    worker_.run([id = orphan.id] {
        if (RecoveryFile file(id); file.claim())
            file.remove();
    });
}

} // namespace orrery
