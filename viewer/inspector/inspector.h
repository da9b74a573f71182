#pragma once

#include "viewer/inspector/attribute_row.h"
#include "viewer/inspector/inspector_header.h"

class QBoxLayout;
class QScrollArea;

namespace orrery {

class ClipList;
class JointReadout;
class SourceSection;

/// The attributes of the selection at the playhead, then those of its materials; the settings if nothing is selected.
/// Its rows are generated from the attribute table.
class Inspector : public QWidget {
    Q_OBJECT
public:
    enum class Subject : std::uint8_t { Nodes, Material, Settings };

    explicit Inspector(Workspace& workspace);
    ~Inspector() override;

    InspectorHeader& header() { return *header_; }
    ClipList& clips() { return *clips_; }
    SourceSection& source() { return *source_; }
    /// Unfolds a part of it, and scrolls there.
    void reveal(QWidget& part);
    AttributeRow& row(Subject subject, const AttributeInfo& attribute) const {
        return *rows_.at({subject, attribute.row});
    }
    /// A button beside a section's heading, there while the action is enabled.
    void addSectionAction(Subject subject, std::string_view title, QAction* action);
    QSize sizeHint() const override { return {316, 460}; }

signals:
    void edited(orrery::Inspector::Subject subject, const orrery::AttributeInfo* attribute,
                const orrery::FieldEdit& edit);
    void resetRequested(orrery::Inspector::Subject subject, const orrery::AttributeInfo* attribute);
    void keyToggled(const orrery::AttributeInfo* attribute);
    void materialRenamed(const QString& name);
    void layersRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Section {
        Subject subject;
        std::string_view title;
        QWidget* box;
        QBoxLayout* heading;
        QWidget* body; // Hidden while the section is folded.
        std::vector<AttributeRow*> rows;

        void toggleFold() const;
    };

    Section& section(Subject subject, std::string_view title);
    void addRow(Subject subject, const AttributeInfo& attribute);
    QWidget* materialNameRow();
    void addSections();
    bool hasOwnContent(const Section& part) const;
    void refresh();
    void orderTabs();
    void showMaterialName(std::span<const Material* const> materials);
    /// Of the current node, or else of the settings.
    Readings currentReadings() const;

    Workspace& workspace_;
    InspectorHeader* header_;
    QScrollArea* scroller_;
    QBoxLayout* column_;
    ClipList* clips_;
    SourceSection* source_;
    JointReadout* joint_;
    QLineEdit* materialName_;
    std::vector<Section> sections_;
    std::map<std::pair<Subject, std::size_t>, AttributeRow*> rows_;
};

} // namespace orrery
