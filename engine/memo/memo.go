// Package memo remembers answers that cannot change.
package memo

import "sync"

// Memo forgets all its answers when it is full. It is safe for concurrent use.
type Memo[V any] struct {
	Size int // 0 for no limit

	mu     sync.Mutex
	values map[string]V
}

// Get calls compute for a key that it does not know. An error is not remembered.
func (m *Memo[V]) Get(key string, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	value, ok := m.values[key]
	m.mu.Unlock()
	if ok {
		return value, nil
	}
	value, err := compute()
	if err != nil {
		return value, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || m.Size > 0 && len(m.values) >= m.Size {
		m.values = map[string]V{}
	}
	m.values[key] = value
	return value, nil
}
