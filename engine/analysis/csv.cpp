#include "engine/analysis/csv.h"

#include "engine/analysis/measurements.h"
#include "engine/playback/moment.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/path_names.h"
#include "engine/scene/joint_kinds.h"

#include <set>

namespace orrery {
namespace {

constexpr std::string_view bodyColumns =
    "time_s,frame,path,world,type,x_m,y_m,z_m,qx,qy,qz,qw,vx_m_per_s,vy_m_per_s,vz_m_per_s,speed_m_per_s,"
    "wx_deg_per_s,wy_deg_per_s,wz_deg_per_s,mass_kg,kinetic_energy_J,potential_energy_J,total_energy_J,"
    "contact_force_N,sleeping,grounded";
constexpr std::string_view jointColumns =
    "time_s,frame,path,world,type,axis,angle_deg,speed_deg_per_s,effort_N_m,travel_m,speed_m_per_s,effort_N,"
    "fx_N,fy_N,fz_N,tx_N_m,ty_N_m,tz_N_m,error_m";

/// Collects rows, and passes them on in pieces.
class Rows {
public:
    explicit Rows(const CsvSink& sink) : sink_(sink) {}

    /// Cells that are ready as they are.
    Rows& add(std::string_view cells) {
        text_.append(cells).push_back(',');
        return *this;
    }
    /// The cell is empty unless the number is finite.
    Rows& add(double number, int digits = 10) {
        if (std::isfinite(number))
            fmt::format_to(std::back_inserter(text_), "{:.{}g}", number == 0 ? 0.0 : number, digits);
        return add("");
    }
    Rows& add(float number) { return add(double{number}, 7); }
    template <class Number>
    Rows& add(const glm::vec<3, Number>& vector) {
        return add(vector.x).add(vector.y).add(vector.z);
    }

    Status endRow() {
        constexpr std::size_t pieceSize = std::size_t{1} << 18;
        text_.back() = '\n';
        return text_.size() < pieceSize ? Status() : flush();
    }
    Status flush() {
        Status written = sink_(text_);
        text_.clear();
        return written;
    }

private:
    const CsvSink& sink_;
    std::string text_;
};

void addMeasurement(Rows& rows, const BodyMeasurement& body) {
    const BodyState& state = body.state;
    const Quat& rotation = state.pose.rotation;
    const Energy energy = body.energy.value_or(Energy{noValue, noValue});
    const auto flag = [&](BodyType of, bool isOn) { return body.type != of ? "" : (isOn ? "1" : "0"); };
    rows.add(attr::bodyType.choices[static_cast<std::size_t>(body.type)]).add(state.pose.position);
    rows.add(rotation.x).add(rotation.y).add(rotation.z).add(rotation.w);
    rows.add(state.velocity).add(length(state.velocity)).add(degrees(state.angularVelocity));
    rows.add(body.mass.value_or(noValue)).add(energy.kinetic).add(energy.potential).add(energy.total());
    if (body.type == BodyType::Dynamic)
        rows.add(state.contactForce);
    else
        rows.add("");
    rows.add(flag(BodyType::Dynamic, state.sleeping)).add(flag(BodyType::Character, state.grounded));
}

/// The path and world cells, by world and body.
std::vector<std::vector<std::string>> bodyLabels(const Playback& playback) {
    PathNames names(playback.occurrences());
    std::vector<std::vector<std::string>> labels(playback.worlds.size());
    for (std::size_t world = 0; world < labels.size(); ++world) {
        const std::string worldCell = csvCell(playback.nameOf(world));
        for (const std::size_t body : playback.worlds[world].bodies)
            labels[world].push_back(csvCell(names.of(body)) + ',' + worldCell);
    }
    return labels;
}

/// One row in each frame.
struct JointRow {
    std::size_t world = 0;
    std::size_t joint = 0;
    std::string label; // The cells from its path to its type.
    std::optional<Freedom> freedom;
};

std::vector<JointRow> jointRowsOf(const Playback& playback) {
    PathNames names(playback.occurrences());
    std::vector<JointRow> rows;
    for (std::size_t world = 0; world < playback.worlds.size(); ++world) {
        const std::vector<std::size_t>& joints = playback.worlds[world].joints;
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            const Node& node = *playback.occurrences()[joints[joint]].node;
            const std::string label = fmt::format("{},{},{}", csvCell(names.of(joints[joint])),
                                                  csvCell(playback.nameOf(world)), jointKindOf(node).name);
            const std::vector<Freedom> freedoms = freedomsOf(node);
            if (freedoms.empty())
                rows.push_back({world, joint, label});
            for (const Freedom& freedom : freedoms)
                rows.push_back({world, joint, label, freedom});
        }
    }
    return rows;
}

void addJointState(Rows& rows, const std::optional<Freedom>& freedom, const JointState& state) {
    rows.add(freedom ? freedom->name : "");
    for (const bool turns : {true, false}) {
        if (freedom && freedom->turns() == turns)
            rows.add(freedom->coordinateIn(state)).add(freedom->speedIn(state), 7).add(freedom->effortIn(state), 7);
        else
            rows.add(",,");
    }
    rows.add(state.force).add(state.torque).add(state.error);
}

/// Visits the number and the time of each.
Status forEachFrame(const Playback& playback, double until, const std::function<Status(std::int64_t, double)>& visit) {
    const double fps = playback.scene().settings().get(attr::fps);
    const auto lastFrame = static_cast<std::int64_t>(until * fps + 1e-6);
    for (std::int64_t frame = 0; frame <= lastFrame; ++frame)
        ORRERY_TRY(visit(frame, static_cast<double>(frame) / fps));
    return {};
}

} // namespace

std::string csvCell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    // In some locales a spreadsheet splits at semicolons or tabs too.
    return text.find_first_of(",;\"\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

Status writeBodiesCsv(const std::shared_ptr<const Playback>& playback, double until, const CsvSink& sink) {
    const auto labels = bodyLabels(*playback);
    Rows rows(sink);
    ORRERY_TRY(rows.add(bodyColumns).endRow());
    const auto addFrame = [&](std::int64_t frame, double time) -> Status {
        const Moment moment = Moment::of(playback, time);
        for (std::size_t world = 0; world < labels.size(); ++world) {
            const WorldMoment& now = moment.worlds[world];
            if (!now.ready || !now.colliders)
                continue;
            const WorldSample sample(playback->worlds[world], *now.colliders, now.states, time);
            for (std::size_t body = 0; body < labels[world].size(); ++body) {
                if (const auto measured = sample.measure(body)) {
                    addMeasurement(rows.add(time).add(std::to_string(frame)).add(labels[world][body]), *measured);
                    ORRERY_TRY(rows.endRow());
                }
            }
        }
        return {};
    };
    ORRERY_TRY(forEachFrame(*playback, until, addFrame));
    return rows.flush();
}

Status writeJointsCsv(const std::shared_ptr<const Playback>& playback, double until, const CsvSink& sink) {
    const std::vector<JointRow> inEachFrame = jointRowsOf(*playback);
    Rows rows(sink);
    ORRERY_TRY(rows.add(jointColumns).endRow());
    const auto addFrame = [&](std::int64_t frame, double time) -> Status {
        for (const auto& [index, joint, label, freedom] : inEachFrame) {
            const PlayedWorld& world = playback->worlds[index];
            const Recording& recording = world.run->recording();
            if (world.def->firstStepFrom(time) > recording.lastStep())
                continue;
            if (const JointState state = recording.jointAt(world.def->stepAt(time), joint); state.holds) {
                addJointState(rows.add(time).add(std::to_string(frame)).add(label), freedom, state);
                ORRERY_TRY(rows.endRow());
            }
        }
        return {};
    };
    ORRERY_TRY(forEachFrame(*playback, until, addFrame));
    return rows.flush();
}

Status writeSeriesCsv(const Playback& playback, const Plotted& plotted, std::span<const PlotSubject> subjects,
                      std::span<const Series> series, const CsvSink& sink) {
    const QuantityInfo info = plotted.info();
    Rows rows(sink);
    rows.add("time_s").add(info.isOfWorld() ? "world" : "path");
    if (info.isOfFreedom())
        rows.add("axis");
    for (const QuantityInfo::Component& part : info.parts)
        rows.add(csvCell(part.column));
    ORRERY_TRY(rows.endRow());

    std::vector<std::string> labels;
    for (const PlotSubject& subject : subjects)
        labels.push_back(csvCell(nameOf(playback, subject)));
    // Each world has its own step rate.
    std::vector<std::int64_t> steps(subjects.size());
    std::set<std::pair<double, std::size_t>> due;
    for (std::size_t subject = 0; subject < subjects.size(); ++subject)
        due.emplace(0, subject);
    while (!due.empty()) {
        const auto [time, subject] = due.extract(due.begin()).value();
        const auto parts = series.subspan(subject * info.parts.size(), info.parts.size());
        const std::int64_t step = steps[subject]++;
        if (step >= parts.front().size())
            continue;
        due.emplace(playback.worlds[subjects[subject].world].def->timeOf(step + 1), subject);
        if (std::isnan(parts.front()[step]))
            continue;
        rows.add(time).add(labels[subject]);
        if (info.isOfFreedom())
            rows.add(subjects[subject].freedom.name);
        for (const Series& part : parts)
            rows.add(part[step]);
        ORRERY_TRY(rows.endRow());
    }
    return rows.flush();
}

} // namespace orrery
