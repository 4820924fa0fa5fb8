// Finished PDFs in one file. Python passes the data as JSON.
#let data = json(bytes(sys.inputs.data))

#set document(title: data.title)
#set page(paper: data.paper, margin: 0pt)

#for (at, (name, pages)) in data.files.enumerate() {
  if at > 0 and data.apart { pagebreak(to: "odd") }
  for number in range(1, pages + 1) { page(image(name, page: number)) }
}
