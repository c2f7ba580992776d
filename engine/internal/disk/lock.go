package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/gofrs/flock"
)

// TryLock takes a lock whose file is there only while it is held. It returns nil if another has it.
func TryLock(path string) (io.Closer, error) {
	for {
		lock := flock.New(path)
		if locked, err := lock.TryLock(); !locked {
			return nil, err
		}
		held, heldErr := lock.Stat()
		named, namedErr := os.Stat(path)
		if heldErr == nil && namedErr == nil && os.SameFile(held, named) {
			return closer(sync.OnceValue(func() error { return errors.Join(os.Remove(path), lock.Close()) })), nil
		}
		// Its last holder removed the file between our opening and our locking it.
		if errors.Is(namedErr, fs.ErrNotExist) {
			namedErr = nil
		}
		if err := errors.Join(heldErr, namedErr, lock.Close()); err != nil {
			return nil, err
		}
	}
}

type closer func() error

func (c closer) Close() error { return c() }
