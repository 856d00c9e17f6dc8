// The explorer's two pictures, on one canvas: a plot of the values, and a grid of the same values.
// The grid is below the plot, or beside it on a canvas as wide as a slide's.
//
// The unit of length is a twelfth of the canvas's font size, so the pictures grow with the text around them.
// y grows downward.

const LOST_COLOUR = "#D55E00";
const WON_COLOUR = "#0072B2";
const EXCEPTION_COLOUR = "#F0B429";
const BAND_COLOURS = ["#009E7333", "#009E7310"];
// Values in the grid are shaded along this scale of [red, green, blue], from low to high.
const BLUES = [
  [228, 242, 250],
  [124, 192, 232],
  [0, 114, 178],
  [10, 37, 64],
];
const DARK_SHARE = 0.52; // Beyond this far along the scale, a cell needs white text.

const LEFT_MARGIN = 46;
const RIGHT_MARGIN = 12;
const LABEL_RIGHT = LEFT_MARGIN - 6; // The labels in the left margin end here.
const LABEL_FONT = 12;
const WIDE_SHAPE = 2.4; // From this ratio of width to height, the pictures are side by side.

const PLOT = {
  shareOfHeight: 0.3, // if it is above the grid
  shareOfWidth: 0.36, // if it is beside the grid
  titleY: 8,
  bandTop: 20,
  mostBands: 100,
  highestDotY: 28,
  zeroAboveAxis: 8,
  labelsBelowAxis: 11,
  valueLabelGap: 16,
  heapLabelGap: 50,
  smallestDot: 2,
  largestDot: 7,
  dotShareOfGap: 0.8,
  ringSize: 12,
};

const GRID = {
  belowAxis: 27,
  titleY: 8,
  top: 35,
  labelsAboveTop: 8,
  rowLabelGap: 15,
  columnLabelGap: 28,
  tallestCell: 32,
  largestFont: 15,
  fontShareOfHeight: 0.95,
  digitEms: 0.6,
  paddingEms: 0.3,
};

// The colour that lies `share` of the way along the scale, for a share from 0 to 1.
function blue(share) {
  const place = Math.min(share, 0.999) * (BLUES.length - 1); // Staying below 1 leaves a colour on each side.
  const below = BLUES[Math.floor(place)];
  const above = BLUES[Math.floor(place) + 1];
  const fraction = place % 1;
  const channels = below.map((channel, k) => Math.round(channel + (above[k] - channel) * fraction));
  return `rgb(${channels.join(",")})`;
}

// The least round step (1, 2, 5, 10, 20, ...) that cuts `length` into at most `mostPieces` pieces.
function roundStep(length, mostPieces) {
  for (let power = 1; ; power *= 10) {
    for (const step of [power, 2 * power, 5 * power]) {
      if (length / step <= Math.max(mostPieces, 1)) return step;
    }
  }
}

// Draws on a canvas, which it first clears.
class Pen {
  constructor(canvas) {
    const style = getComputedStyle(canvas);
    this.unit = Number.parseFloat(style.fontSize) / LABEL_FONT; // in CSS pixels
    this.width = canvas.clientWidth / this.unit;
    this.height = canvas.clientHeight / this.unit;
    this.ink = style.color;

    // The canvas has at least two of its own pixels to each CSS pixel, so that it stays sharp when enlarged.
    const scale = Math.max(2, devicePixelRatio) * this.unit;
    const pixelsWide = Math.round(this.width * scale);
    const pixelsHigh = Math.round(this.height * scale);
    if (canvas.width !== pixelsWide || canvas.height !== pixelsHigh) {
      canvas.width = pixelsWide;
      canvas.height = pixelsHigh;
    }
    this.context = canvas.getContext("2d");
    this.context.setTransform(scale, 0, 0, scale, 0, 0);
    this.context.clearRect(0, 0, this.width, this.height);
    this.context.textBaseline = "middle";
  }

  setFontSize(size) {
    this.context.font = `${size}px system-ui, sans-serif`;
  }

  box(colour, left, top, width, height) {
    this.context.fillStyle = colour;
    this.context.fillRect(left, top, width, height);
  }

  outline(left, top, width, height) {
    this.context.strokeStyle = this.ink;
    this.context.lineWidth = 2;
    this.context.strokeRect(left, top, width, height);
  }

  write(text, x, y, align = "center", colour = this.ink) {
    this.context.textAlign = align;
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y, this.width);
  }
}

class Chart {
  // `found` holds the values and their period. Heaps 0 to `lastHeap` are shown, in rows of `columns`.
  constructor(canvas, found, lastHeap, columns) {
    this.pen = new Pen(canvas);
    this.found = found;
    this.lastHeap = lastHeap;
    this.values = found.values.slice(0, lastHeap + 1);
    this.highest = this.values.reduce((highest, value) => Math.max(highest, value), 1);

    const { width, height } = this.pen;
    const sideBySide = width >= WIDE_SHAPE * height;
    const plotRight = sideBySide ? width * PLOT.shareOfWidth : width;
    this.width = plotRight - LEFT_MARGIN - RIGHT_MARGIN;
    this.axisY = Math.round(sideBySide ? height - 2 * PLOT.labelsBelowAxis : height * PLOT.shareOfHeight);
    this.zeroY = this.axisY - PLOT.zeroAboveAxis;
    this.plotHeight = this.zeroY - PLOT.highestDotY;

    // The corner of the grid's own area, which includes its title and labels.
    this.corner = sideBySide ? { x: plotRight, y: 0 } : { x: 0, y: this.axisY + GRID.belowAxis };
    this.gridLeft = this.corner.x + LEFT_MARGIN;
    this.gridTop = this.corner.y + GRID.top;
    this.columns = columns;
    this.rows = Math.floor(lastHeap / columns) + 1;
    this.cellWidth = (width - this.gridLeft - RIGHT_MARGIN) / columns;
    this.cellHeight = Math.min((height - this.gridTop) / this.rows, GRID.tallestCell);
  }

  label(value) {
    return this.found.of === "outcomes" ? "PN"[value] : value;
  }

  // Draws both pictures, and outlines the heap that is pointed at, if there is one.
  draw(pointedHeap) {
    const { period, exceptions } = this.found;
    // A heap that breaks the period stands out from its column only if rows are whole periods.
    const showsExceptions = period && this.columns % period === 0;
    const exceptional = new Set(showsExceptions ? exceptions.filter((heap) => heap <= this.lastHeap) : []);

    this.pen.setFontSize(LABEL_FONT);
    if (period) this.drawBands();
    this.labelPlot();
    this.drawDots();
    this.labelGrid(exceptional);
    this.drawCells(exceptional);
    if (pointedHeap !== undefined && pointedHeap <= this.lastHeap) this.outlineHeap(pointedHeap);
  }

  plotX(heap) {
    return LEFT_MARGIN + ((heap + 0.5) * this.width) / (this.lastHeap + 1);
  }

  plotY(value) {
    return this.zeroY - (value * this.plotHeight) / this.highest;
  }

  cellCorner(heap) {
    const row = Math.floor(heap / this.columns);
    const column = heap % this.columns;
    return { left: this.gridLeft + column * this.cellWidth, top: this.gridTop + row * this.cellHeight };
  }

  // Each period has a band behind it, in two shades by turns.
  drawBands() {
    const { preperiod, period } = this.found;
    for (let band = 0; band < PLOT.mostBands; band++) {
      const start = preperiod + band * period;
      if (start > this.lastHeap) break;
      const end = Math.min(start + period, this.lastHeap + 1);
      const left = this.plotX(start - 0.5);
      const width = this.plotX(end) - this.plotX(start);
      this.pen.box(BAND_COLOURS[band % 2], left, PLOT.bandTop, width, this.axisY - PLOT.bandTop);
    }
  }

  labelPlot() {
    const { pen, found, lastHeap } = this;
    let title = found.of === "outcomes" ? "Outcomes" : "Grundy values";
    if (found.period && found.preperiod <= lastHeap) title += "; a band is a period";
    pen.write(title, 0, PLOT.titleY, "left");
    pen.box(pen.ink, LEFT_MARGIN, this.axisY, this.width, 1);

    const valueStep = roundStep(this.highest, this.plotHeight / PLOT.valueLabelGap);
    for (let value = 0; value <= this.highest; value += valueStep) {
      pen.write(this.label(value), LABEL_RIGHT, this.plotY(value), "right");
    }
    const heapStep = roundStep(lastHeap, this.width / PLOT.heapLabelGap);
    for (let heap = 0; heap <= lastHeap; heap += heapStep) {
      pen.write(heap, this.plotX(heap), this.axisY + PLOT.labelsBelowAxis);
    }
  }

  drawDots() {
    const fittingSize = (PLOT.dotShareOfGap * this.width) / this.lastHeap;
    const size = Math.min(PLOT.largestDot, Math.max(PLOT.smallestDot, fittingSize));
    for (const [heap, value] of this.values.entries()) {
      const colour = value === 0 ? LOST_COLOUR : WON_COLOUR;
      this.pen.box(colour, this.plotX(heap) - size / 2, this.plotY(value) - size / 2, size, size);
    }
  }

  labelGrid(exceptional) {
    const { pen, rows, columns, cellWidth, cellHeight } = this;
    let title = `In rows of ${columns}; orange is ${this.label(0)}`;
    if (exceptional.size > 0) title += ", and gold breaks the period";
    pen.write(title, this.corner.x, this.corner.y + GRID.titleY, "left");

    const rowStep = roundStep(rows, (rows * cellHeight) / GRID.rowLabelGap);
    for (let row = 0; row < rows; row += rowStep) {
      pen.write(row * columns, this.corner.x + LABEL_RIGHT, this.gridTop + (row + 0.5) * cellHeight, "right");
    }
    const columnStep = roundStep(columns, (columns * cellWidth) / GRID.columnLabelGap);
    for (let column = 0; column < columns; column += columnStep) {
      pen.write(`+${column}`, this.gridLeft + (column + 0.5) * cellWidth, this.gridTop - GRID.labelsAboveTop);
    }
  }

  cellColours(value, isException) {
    if (isException) return { background: EXCEPTION_COLOUR, text: "black" };
    if (value === 0) return { background: LOST_COLOUR, text: "white" };
    // The scale starts half a step below 1, so that the value 1 is not as pale as the page.
    const share = (value - 0.5) / (Math.max(this.highest, 2) - 0.5);
    return { background: blue(share), text: share > DARK_SHARE ? "white" : "black" };
  }

  // Cells too small for a readable number are drawn as bare colours, with no gaps between them.
  drawCells(exceptional) {
    const { pen, cellWidth, cellHeight } = this;
    const textEms = GRID.paddingEms + GRID.digitEms * String(this.highest).length;
    const fontSize = Math.min(GRID.largestFont, GRID.fontShareOfHeight * cellHeight, cellWidth / textEms);
    const hasNumbers = fontSize >= LABEL_FONT;
    const gap = hasNumbers ? 1 : 0;
    const width = cellWidth - gap;
    const height = cellHeight - gap;
    pen.setFontSize(fontSize);
    for (const [heap, value] of this.values.entries()) {
      const { left, top } = this.cellCorner(heap);
      const colours = this.cellColours(value, exceptional.has(heap));
      pen.box(colours.background, left, top, width, height);
      if (!hasNumbers) continue;
      if (exceptional.has(heap)) pen.outline(left + 1, top + 1, width - 2, height - 2);
      pen.write(this.label(value), left + cellWidth / 2, top + cellHeight / 2, "center", colours.text);
    }
  }

  outlineHeap(heap) {
    const { left, top } = this.cellCorner(heap);
    this.pen.outline(left, top, this.cellWidth, this.cellHeight);
    const size = PLOT.ringSize;
    this.pen.outline(this.plotX(heap) - size / 2, this.plotY(this.values[heap]) - size / 2, size, size);
  }

  // The heap that is drawn at a point of the canvas, or undefined if there is none.
  heapAt(pixelX, pixelY) {
    const x = pixelX / this.pen.unit;
    const y = pixelY / this.pen.unit;
    if (x < LEFT_MARGIN) return undefined;
    let heap;
    if (y < this.axisY && x < LEFT_MARGIN + this.width) {
      heap = Math.floor(((x - LEFT_MARGIN) * (this.lastHeap + 1)) / this.width);
    } else {
      const row = Math.floor((y - this.gridTop) / this.cellHeight);
      const column = Math.floor((x - this.gridLeft) / this.cellWidth);
      if (column < 0 || column >= this.columns) return undefined;
      heap = row * this.columns + column;
    }
    return heap >= 0 && heap <= this.lastHeap ? heap : undefined;
  }
}
