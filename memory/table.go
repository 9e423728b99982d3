package memory

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// A Table maps string keys to values of type T, stored as JSON with a checksum.
type Table[T any] struct{ bucket string }

// A Row is one entry of a [Table].
type Row[T any] struct {
	Key   string
	Value T
}

// NewTable names a table. It does no I/O; the first Put creates the table.
func NewTable[T any](name string) Table[T] { return Table[T]{bucket: "table/" + name} }

// Get returns the value at key, and whether there is one.
func (t Table[T]) Get(tx *Tx, key string) (value T, found bool, err error) {
	var data []byte
	err = tx.read(t.bucket, func(b *bolt.Bucket) (err error) {
		if record := b.Get([]byte(key)); record != nil {
			data, err = t.unseal(tx, []byte(key), record)
		}
		return err
	})
	if err != nil || data == nil {
		return value, false, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, false, tx.undecodable(t.bucket, key, err)
	}
	return value, true, nil
}

// Put sets the value at key, which must not be empty.
func (t Table[T]) Put(tx *Tx, key string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("cannot encode %q for %s: %w", key, t.bucket, err)
	}
	return tx.write(t.bucket, key, func(b *bolt.Bucket) error {
		return b.Put([]byte(key), seal([]byte(key), data))
	})
}

// PutAll sets many values, in order of key: within one transaction, bbolt takes
// quadratic time over keys out of order.
func (t Table[T]) PutAll(tx *Tx, values map[string]T) error {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := t.Put(tx, key, values[key]); err != nil {
			return err
		}
	}
	return nil
}

// Delete removes key. A key that is absent is no error.
func (t Table[T]) Delete(tx *Tx, key string) error {
	return tx.write(t.bucket, key, func(b *bolt.Bucket) error { return b.Delete([]byte(key)) })
}

// Keys returns every key in byte order, without reading the values.
func (t Table[T]) Keys(tx *Tx) (keys []string, err error) {
	err = tx.read(t.bucket, func(b *bolt.Bucket) error {
		return b.ForEach(func(key, _ []byte) error {
			keys = append(keys, string(key))
			return nil
		})
	})
	return keys, err
}

// Scan returns the rows whose keys start with prefix, in byte order of key.
func (t Table[T]) Scan(tx *Tx, prefix string) ([]Row[T], error) {
	var raw []Row[[]byte]
	err := tx.read(t.bucket, func(b *bolt.Bucket) error {
		cursor, start := b.Cursor(), []byte(prefix)
		for key, record := cursor.Seek(start); key != nil && bytes.HasPrefix(key, start); key, record = cursor.Next() {
			data, err := t.unseal(tx, key, record)
			if err != nil {
				return err
			}
			raw = append(raw, Row[[]byte]{string(key), data})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	rows := make([]Row[T], len(raw))
	for i, r := range raw {
		rows[i].Key = r.Key
		if err := json.Unmarshal(r.Value, &rows[i].Value); err != nil {
			return nil, tx.undecodable(t.bucket, r.Key, err)
		}
	}
	return rows, nil
}

func (t Table[T]) unseal(tx *Tx, key, record []byte) ([]byte, error) {
	data, ok := unseal(key, record)
	if !ok {
		return nil, tx.store.damaged("a record of " + t.bucket + " fails its checksum")
	}
	return data, nil
}

// seal returns data after a hash that binds it to link: its key in a table, or
// the hash of the event before it in a log.
func seal(link, data []byte) []byte { return append(digest(link, data), data...) }

// unseal returns a copy of a record's data, and whether its hash holds.
func unseal(link, record []byte) ([]byte, bool) {
	if len(record) < sha256.Size || !bytes.Equal(record[:sha256.Size], digest(link, record[sha256.Size:])) {
		return nil, false
	}
	return bytes.Clone(record[sha256.Size:]), true
}

func digest(link, data []byte) []byte {
	h := sha256.New()
	h.Write(binary.BigEndian.AppendUint64(nil, uint64(len(link))))
	h.Write(link)
	h.Write(data)
	return h.Sum(nil)
}
