package watched

import (
	"context"
	"io"
	"sync"
)

// Typed is a program's standard input as it comes, from a pipe or from the keyboard. Each run
// of the program reads it from the start. The zero Typed is empty and open.
type Typed struct {
	mu     sync.Mutex
	data   []byte
	closed bool
	more   chan struct{} // is closed when there is more, or no more will come
}

// Write adds to the input.
func (t *Typed) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	t.wake()
	return len(data), nil
}

// Close ends the input.
func (t *Typed) Close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	t.wake()
	return nil
}

func (t *Typed) wake() {
	if t.more != nil {
		close(t.more)
		t.more = nil
	}
}

// from returns the input after an offset. If there is none yet and more may come, it returns a channel to wait on.
func (t *Typed) from(offset int) ([]byte, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if offset < len(t.data) || t.closed {
		return t.data[offset:], nil
	}
	if t.more == nil {
		t.more = make(chan struct{})
	}
	return nil, t.more
}

func (t *Typed) reader(ctx context.Context) io.Reader { return &typedReader{ctx: ctx, typed: t} }

type typedReader struct {
	ctx    context.Context
	typed  *Typed
	offset int
}

func (r *typedReader) Read(into []byte) (int, error) {
	data, more := r.typed.from(r.offset)
	for more != nil {
		select {
		case <-r.ctx.Done():
			return 0, io.EOF
		case <-more:
			data, more = r.typed.from(r.offset)
		}
	}
	if len(data) == 0 {
		return 0, io.EOF
	}
	count := copy(into, data)
	r.offset += count
	return count, nil
}
