package dialect

import "sync"

// memo remembers answers of the host that no catalog can change. It is safe for concurrent use.
type memo[V any] struct {
	mu     sync.Mutex
	values map[string]V
}

const memoSize = 4096

func (m *memo[V]) get(key string, compute func() (V, error)) (V, error) {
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
	if m.values == nil || len(m.values) >= memoSize {
		m.values = map[string]V{}
	}
	m.values[key] = value
	return value, nil
}
