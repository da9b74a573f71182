#include "engine/recording/contact_replay.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/overlays/shown_bodies.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/time_axis.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"
#include "viewer/worker.h"

#include <QPainter>

#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostContacts = 150;
/// More contacts than this get shorter arrows.
constexpr std::size_t mostContactsAtFullSize = 40;
constexpr double normalPixels = 13;
/// Contacts of a step this close to the playhead are shown faintly, while those of its own are found.
constexpr double mostLag = 0.25;

struct Found {
    std::int64_t step = 0;
    std::vector<Contact> contacts;
};

using FoundByKey = std::map<Digest, Found>;

struct ShownContact {
    Vec3 point; // These two are in scene space.
    Vec3 normal;
    double impulse = 0;
    bool isSelected = false;
};

std::int64_t wantedStep(const ShownWorld& world) {
    return world.played->def->firstStepFrom(world.time);
}

class ContactOverlay final : public PhysicsOverlay {
public:
    explicit ContactOverlay(std::function<void()> repaint) : repaint_(std::move(repaint)) {}

    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        std::vector<ShownWorld> worlds = shownWorlds(picture);
        std::erase_if(worlds, [](const ShownWorld& world) { return world.played->def->slotCount == 0; });
        const auto isCurrent = [&](const ShownWorld& world) {
            const auto found = found_.find(world.played->key);
            return world.now->ready && found != found_.end() && found->second.step == wantedStep(world);
        };
        if (std::ranges::any_of(worlds, [&](const ShownWorld& world) { return world.now->ready && !isCurrent(world); }))
            request(worlds);
        const bool areCurrent = std::ranges::all_of(worlds, isCurrent);

        std::vector<ShownContact> contacts = contactsOn(picture, worlds);
        if (contacts.empty())
            return legend.addNote(areCurrent ? "No contacts in view" : "Finding contacts…");
        const std::size_t all = contacts.size();
        std::ranges::stable_sort(contacts, std::greater(), [](const ShownContact& contact) {
            return std::pair(contact.isSelected, contact.impulse);
        });
        contacts.resize(std::min(all, mostContacts));
        painter.setOpacity(areCurrent ? 1 : 0.5);
        paintContacts(painter, picture.view, contacts, legend);
        legend.addLimit("Contacts: the strongest", contacts.size(), all);
        if (!areCurrent)
            legend.addNote("Contacts lag behind the playhead");
    }

    void rest() override {
        replays_.clear();
        found_.clear();
    }

private:
    struct Job {
        Digest key;
        std::shared_ptr<ContactReplay> replay;
        std::shared_ptr<const Run> run;
        std::int64_t step = 0;
    };

    /// One request at a time: the repaint after it asks for wherever the playhead is by then.
    void request(const std::vector<ShownWorld>& worlds) {
        if (worker_.isBusy())
            return;
        std::vector<Job> jobs;
        auto earlier = std::exchange(replays_, {});
        for (const ShownWorld& world : worlds) {
            const Digest& key = world.played->key;
            if (!world.now->ready || replays_.contains(key))
                continue;
            replays_[key] = earlier.contains(key) ? earlier[key] : std::make_shared<ContactReplay>(world.played->def);
            jobs.push_back({key, replays_[key], world.played->run->idleCopy(), wantedStep(world)});
        }
        const auto find = [jobs = std::move(jobs), goesInStages = bool(repaint_)] {
            FoundByKey found;
            for (const auto& [key, replay, run, wanted] : jobs) {
                const std::int64_t step = goesInStages ? replay->stageTowards(run->recording(), wanted) : wanted;
                found[key] = {step, replay->at(run->recording(), step)};
            }
            return found;
        };
        if (!repaint_) {
            found_ = find();
            return;
        }
        worker_.run(find, [this](const FoundByKey& found) {
            found_ = found;
            repaint_();
        });
    }

    /// A normal points at the selected body of its pair, else at one that physics moves, else upwards.
    std::vector<ShownContact> contactsOn(const Picture& picture, const std::vector<ShownWorld>& worlds) const {
        const SelectedOccurrences selected(picture);
        std::vector<ShownContact> contacts;
        for (const ShownWorld& world : worlds) {
            const WorldDef& def = *world.played->def;
            const auto found = found_.find(world.played->key);
            if (found == found_.end() || std::abs(def.timeOf(found->second.step - wantedStep(world))) > mostLag)
                continue;
            const auto interestIn = [&](std::size_t body) {
                return std::pair(selected.contains(world.played->bodies[body]), def.bodies[body].slot != noIndex);
            };
            for (const Contact& contact : found->second.contacts) {
                const Vec3 point = world.root.apply(contact.point);
                if (!isOnScreen(picture.view, point))
                    continue;
                const auto a = interestIn(contact.a);
                const auto b = interestIn(contact.b);
                const bool pointsAtB = a == b ? contact.normal.y < 0 : a < b;
                contacts.push_back({point, world.root.rotation * (pointsAtB ? -contact.normal : contact.normal),
                                    contact.impulse, a.first || b.first});
            }
        }
        return contacts;
    }

    static void paintContacts(QPainter& painter, const View& view, std::span<const ShownContact> contacts,
                              Legend& legend) {
        const OverlayColors& colors = overlayColors();
        const double strongest = std::ranges::max(contacts, {}, &ShownContact::impulse).impulse;
        const double longestPixels = contacts.size() <= mostContactsAtFullSize ? 60 : 26;
        const double longest = roundStep(std::max(strongest, 1e-9));
        legend.add(Legend::Mark::Line, colors.normal, "Contact normal");
        if (strongest > 0)
            legend.add(Legend::Mark::Arrow, colors.contact, toQt(fmt::format("Impulse of {:g} N·s", longest)),
                       longestPixels);
        for (const auto& [point, normal, impulse, isSelected] : contacts) {
            const Vec3 pixelAlong = normal * pixelAt(view, point);
            painter.setPen(QPen(colors.normal, 1));
            drawSegment(painter, view, point, point + normalPixels * pixelAlong);
            drawSceneArrow(painter, view, point, point + longestPixels * impulse / longest * pixelAlong,
                           colors.contact);
            if (const auto pixel = view.project(point))
                drawDot(painter, *pixel, 2.5, colors.contact);
        }
    }

    std::function<void()> repaint_;
    std::map<Digest, std::shared_ptr<ContactReplay>> replays_; // Only the worker uses what they point to.
    FoundByKey found_;
    Worker worker_;
};

} // namespace

std::unique_ptr<PhysicsOverlay> contactOverlay(std::function<void()> repaint) {
    return std::make_unique<ContactOverlay>(std::move(repaint));
}

} // namespace orrery
