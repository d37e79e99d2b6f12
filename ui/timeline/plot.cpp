#include "ui/timeline/plot.h"

#include "ui/timeline/qcustomplot_header.h"

#include <QTimer>
#include <QVBoxLayout>

namespace cachestorm {
namespace {

/// Draws a cell's list, which is already reduced to pixels.
class CellPlottable : public QCPAbstractPlottable {
public:
    explicit CellPlottable(QCPAxisRect* rect)
        : QCPAbstractPlottable(rect->addAxis(QCPAxis::atBottom), rect->addAxis(QCPAxis::atLeft)) {
        // The scene draws one ruler and one set of value labels for all the rects.
        keyAxis()->setVisible(false);
        valueAxis()->setVisible(false);
        rect->setAutoMargins(QCP::msNone);
        // Or QCustomPlot shifts everything by half a pixel; the list smooths what needs it.
        setAntialiased(false);
    }

    void setCell(const Cell* cell) {
        m_cell = cell;
        setVisible(cell != nullptr);
        if (cell != nullptr) {
            keyAxis()->axisRect()->setOuterRect(cell->rect.toRect());
            keyAxis()->setRange(toSeconds(cell->scale.range.from), toSeconds(cell->scale.range.to));
        }
    }

    double selectTest(const QPointF& /*at*/, bool /*only*/, QVariant* /*details*/) const override {
        return -1;
    }

    QCPRange getKeyRange(bool& found, QCP::SignDomain /*sign*/) const override {
        found = true;
        return keyAxis()->range();
    }

    QCPRange getValueRange(bool& found, QCP::SignDomain /*sign*/,
                           const QCPRange& /*keys*/) const override {
        found = false;
        return {};
    }

protected:
    /// Marks on the edge of a cell reach beyond it.
    [[nodiscard]] QRect clipRect() const override { return parentPlot()->viewport(); }
    void draw(QCPPainter* painter) override { m_cell->list.paint(*painter); }
    void drawLegendIcon(QCPPainter* /*painter*/, const QRectF& /*rect*/) const override {}

private:
    const Cell* m_cell = nullptr;
};

class PaintedLayerable : public QCPLayerable {
public:
    PaintedLayerable(QCustomPlot* plot, const QString& layerName,
                     std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layerName), m_paint(std::move(paint)) {}

protected:
    /// QCustomPlot moves every clip up by a pixel.
    [[nodiscard]] QRect clipRect() const override {
        return parentPlot()->viewport().translated(0, 1);
    }
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override { m_paint(*painter); }

private:
    std::function<void(QPainter&)> m_paint;
};

} // namespace

class Plot::Canvas : public QCustomPlot {
public:
    Canvas(QWidget* parent, std::function<SceneOptions()> describe)
        : QCustomPlot(parent), m_describe(std::move(describe)) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setAttribute(Qt::WA_OpaquePaintEvent);
        setFocusPolicy(Qt::NoFocus);
        setBackground(QBrush(Qt::NoBrush));
        setAutoAddPlottableToLegend(false);
        plotLayout()->clear();
        new PaintedLayerable(this, "background",
                             [this](QPainter& painter) { m_scene->ground().paint(painter); });
        new PaintedLayerable(this, "axes",
                             [this](QPainter& painter) { m_scene->veil().paint(painter); });
        new PaintedLayerable(this, "overlay", [this](QPainter& painter) { paintCursor(painter); });

        connect(this, &QCustomPlot::beforeReplot, this, [this] { prepare(); });
        m_due.setSingleShot(true);
        connect(&m_due, &QTimer::timeout, this, [this] {
            if (isVisible()) {
                replot(rpQueuedRefresh);
            }
        });
    }

    void invalidate() {
        m_scene.reset();
        m_drawn = false;
        if (!m_due.isActive()) {
            m_due.start(0);
        }
    }

    void setPointer(std::optional<QPointF> pointer) {
        if (std::exchange(m_pointer, pointer) != pointer && m_drawn) {
            layer("overlay")->replot();
        }
    }

    const Scene& scene() {
        if (!m_typesetter || m_typesetter->theme() != Theme::current()) {
            m_scene.reset();
            m_typesetter.emplace(Theme::current());
        }
        if (!m_scene || m_sceneSize != size()) {
            SceneOptions options = m_describe();
            options.rect = rect();
            m_scene.emplace(std::move(options), *m_typesetter);
            m_sceneSize = size();
        }
        return *m_scene;
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        if (!m_drawn || bufferDevicePixelRatio() != devicePixelRatioF()) {
            replot(rpQueuedRefresh);
        }
        QCustomPlot::paintEvent(event);
    }

private:
    void prepare() {
        // QCustomPlot 2.1.0 reads the ratio only once, and would blur on another screen.
        setBufferDevicePixelRatio(devicePixelRatioF());
        const std::vector<Cell>& cells = scene().cells();
        while (m_plottables.size() < cells.size()) {
            m_plottables.push_back(new CellPlottable(new QCPAxisRect(this, false)));
        }
        for (std::size_t i = 0; i < m_plottables.size(); ++i) {
            m_plottables[i]->setCell(i < cells.size() ? &cells[i] : nullptr);
        }
        m_drawn = true;
        m_due.stop();
    }

    void paintCursor(QPainter& painter) {
        if (!m_pointer) {
            return;
        }
        const Hit hit = scene().hit(*m_pointer);
        if (hit.zone == Hit::Zone::Tracks || hit.zone == Hit::Zone::Ruler) {
            scene().cursor(hit.pick.at).paint(painter);
        }
    }

    std::function<SceneOptions()> m_describe;
    std::optional<Typesetter> m_typesetter;
    std::optional<Scene> m_scene;
    QSize m_sceneSize;
    std::vector<CellPlottable*> m_plottables;
    std::optional<QPointF> m_pointer;
    QTimer m_due;
    bool m_drawn = false;
};

Plot::Plot(QWidget* parent, std::function<SceneOptions()> describe)
    : m_canvas(std::make_unique<Canvas>(parent, std::move(describe))) {
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->addWidget(m_canvas.get());
}

Plot::~Plot() = default;

void Plot::invalidate() {
    m_canvas->invalidate();
}

void Plot::setPointer(std::optional<QPointF> pointer) {
    m_canvas->setPointer(pointer);
}

const Scene& Plot::scene() {
    return m_canvas->scene();
}

} // namespace cachestorm
