package ingest

// tellRead gives OnRead the files that hold the rows.
func (r Request) tellRead(files []file) {
	for _, f := range files {
		for _, piece := range f.pieces() {
			r.OnRead(piece.real)
		}
	}
}
