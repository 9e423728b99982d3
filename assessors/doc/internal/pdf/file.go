package pdf

import (
	"compress/zlib"
	"encoding/ascii85"
	"errors"
	"io"
	"strconv"
	"strings"
)

// A file holds a PDF's objects by number.
type file struct {
	budget    budget
	objects   map[int]object
	root      object
	encrypted bool
	fonts     map[int]*font
	forms     map[int]form
}

// load reads every object in order, a later one replacing an earlier. It does
// not use the cross-reference table, which is the part most often broken.
func load(data string) *file {
	f := &file{forms: map[int]form{}, objects: map[int]object{}, fonts: map[int]*font{}}
	s := f.scan(data)
	var id, generation object
	for s.more() {
		o := s.next()
		switch {
		case o.is("obj") && id.kind == number:
			f.define(int(id.number), s.indirect())
		case o.is("trailer"):
			f.readTrailer(s.next())
		}
		id, generation = generation, o
	}
	return f
}

func (f *file) scan(data string) *scanner {
	f.budget.spend(len(data) + costOfItem)
	return &scanner{data: data, budget: &f.budget}
}

// indirect reads an object's value, and its data if it is a stream.
func (s *scanner) indirect() object {
	o := s.next()
	if !s.more() || !strings.HasPrefix(s.data[s.at:], "stream") {
		return o
	}
	rest := strings.TrimPrefix(strings.TrimPrefix(s.data[s.at+len("stream"):], "\r"), "\n")
	length := int(o.key("Length").number)
	if o.key("Length").kind != number || length < 0 || length > len(rest) || !strings.Contains(rest[length:min(len(rest), length+16)], "endstream") {
		before, _, _ := strings.Cut(rest, "endstream")
		length = len(before)
	}
	o.text, s.at = rest[:length], len(s.data)-len(rest)+length
	return o
}

func (f *file) define(id int, o object) {
	f.keep(id, o)
	switch o.key("Type").text {
	case "XRef":
		f.readTrailer(o)
	case "ObjStm":
		f.unpack(o)
	}
}

func (f *file) keep(id int, o object) {
	f.objects[id] = o
	f.budget.spend(costOfItem)
	f.budget.check(len(f.objects), &errObjects)
}

func (f *file) readTrailer(o object) {
	f.encrypted = f.encrypted || o.key("Encrypt").kind != null
	if root, ok := o.lookUp("Root"); ok {
		f.root = root
	}
}

// unpack defines the objects inside an object stream.
func (f *file) unpack(stream object) {
	data, _ := f.stream(stream) // what is lost here is reported by the page that needs it
	first := int(f.get(stream, "First").number)
	if first < 0 || first > len(data) {
		return
	}
	for index := f.scan(data[:first]); index.more(); {
		id, at := int(index.next().number), first+int(index.next().number)
		if at >= 0 && at < len(data) {
			s := scanner{data: data[at:], budget: &f.budget}
			f.keep(id, s.next())
			f.budget.spend(s.at)
		}
	}
}

func (f *file) resolve(o object) object {
	if o.kind == reference {
		return f.objects[int(o.number)]
	}
	return o
}

// get follows a path of keys. Anything missing gives the null object.
func (f *file) get(o object, keys ...string) object {
	o = f.resolve(o)
	for _, key := range keys {
		o = f.resolve(o.key(key))
	}
	return o
}

// maxName is the longest name that PDF allows.
const maxName = 127

// name is [file.get] for a name that is searched or copied, which may be done many times.
func (f *file) name(o object, keys ...string) string {
	text := f.get(o, keys...).text
	return text[:min(len(text), maxName)]
}

// each returns the items of an array, or a lone value as the only item.
func (f *file) each(o object) []object {
	if o = f.resolve(o); o.kind == array || o.kind == null {
		f.budget.spend(len(o.items) * costOfValue)
		return o.items
	}
	return []object{o}
}

// stream returns a stream's decoded data, and whether all of it could be decoded.
func (f *file) stream(o object) (data string, whole bool) {
	o = f.resolve(o)
	data, whole = o.text, o.kind == dictionary
	f.budget.spend(len(data))
	for _, filter := range f.each(o.key("Filter")) {
		if f.budget.spend(costOfCodec); f.budget.spent() || strings.TrimSpace(data) == "" {
			break
		}
		var out strings.Builder
		decoder, err := decoderFor(f.name(filter), data)
		if err == nil {
			_, err = io.Copy(&out, io.LimitReader(decoder, maxStream+1))
		}
		data, whole = out.String(), whole && (err == nil || errors.Is(err, zlib.ErrChecksum))
		f.budget.unpacked += len(data)
		f.budget.check(len(data), &errStream)
		f.budget.check(f.budget.unpacked, &errUnpacked)
		f.budget.spend(len(data))
	}
	if f.budget.spent() {
		return "", false
	}
	return data, whole
}

func decoderFor(filter, data string) (io.Reader, error) {
	switch filter {
	case "FlateDecode":
		return zlib.NewReader(strings.NewReader(data))
	case "ASCII85Decode":
		data, _, _ = strings.Cut(strings.TrimPrefix(data, "<~"), "~")
		return ascii85.NewDecoder(strings.NewReader(data)), nil
	case "ASCIIHexDecode":
		data, _, _ = strings.Cut(data, ">")
		return strings.NewReader(unhex(data)), nil
	}
	return nil, errors.New("unknown filter " + strconv.Quote(filter))
}
