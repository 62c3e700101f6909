package games

import (
	"encoding/json"
	"iter"
	"strings"
)

const (
	// blockSteps is how many frames are stored together.
	blockSteps = 256
	// maxKeyframes bounds the positions that are kept. A longer game has them further apart.
	maxKeyframes = 1024
)

// history holds the frames of a game as lines of text, and enough positions to reach any step quickly.
// Frame 0 is the set-up, and frame n is step n.
type history struct {
	count  int      // of frames
	blocks []string // of blockSteps frames each
	tail   []byte   // the frames after the blocks

	keyframes []State // the position after every stride steps
	stride    int

	cached     State // the latest position that a seek passed at the start of a block
	cachedStep int
}

// add appends a frame, and is given the position after it.
func (h *history) add(frame json.RawMessage, after State) {
	h.tail = append(append(h.tail, frame...), '\n')
	if h.countFrame(after) {
		h.blocks = append(h.blocks, string(h.tail))
		h.tail = h.tail[:0]
	}
}

// countFrame counts a frame, and reports whether it fills a block, which the caller then stores.
func (h *history) countFrame(after State) bool {
	h.stride = max(h.stride, blockSteps)
	if h.count == maxKeyframes*h.stride {
		for i := range maxKeyframes / 2 {
			h.keyframes[i] = h.keyframes[2*i]
		}
		h.keyframes, h.stride = h.keyframes[:maxKeyframes/2], 2*h.stride
	}
	if h.count%h.stride == 0 {
		h.keyframes = append(h.keyframes, after.Clone())
	}
	h.count++
	return h.count%blockSteps == 0
}

// frames yields those from first to last with their numbers. Each is valid only until the next.
func (h *history) frames(first, last int) iter.Seq2[int, json.RawMessage] {
	return func(yield func(int, json.RawMessage) bool) {
		var frame json.RawMessage
		for block := first / blockSteps; block <= last/blockSteps; block++ {
			step := block * blockSteps
			for line := range strings.Lines(h.block(block)) {
				line = strings.TrimSpace(line)
				if line == "" {
					continue
				}
				frame = append(frame[:0], line...)
				if step > last || step >= first && !yield(step, frame) {
					return
				}
				step++
			}
		}
	}
}

func (h *history) block(i int) string {
	if i < len(h.blocks) {
		return h.blocks[i]
	}
	return string(h.tail)
}

// at returns the position after a step that the history has.
func (h *history) at(step int) State {
	from, s := step-step%h.stride, h.keyframes[step/h.stride]
	if from < h.cachedStep && h.cachedStep <= step {
		from, s = h.cachedStep, h.cached
	}
	s = s.Clone()
	for n, frame := range h.frames(from+1, step) {
		_ = s.Redo(frame) // each frame came from the rules, or has been redone once
		if n == step-step%blockSteps {
			h.cached = s.Clone()
			h.cachedStep = n
		}
	}
	return s
}
