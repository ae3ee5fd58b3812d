format: jb-book
root: book/introduction
parts:
  - caption: The problem
    chapters:
      - file: notebooks/01_cosegmentation
      - file: notebooks/02_superpixels_and_features
      - file: notebooks/03_saliency
  - caption: SGC³
    chapters:
      - file: notebooks/04_cosine_utility
      - file: notebooks/05_sgc3
  - caption: GO-FMR
    chapters:
      - file: notebooks/06_manifold_ranking
      - file: notebooks/07_fme
      - file: notebooks/08_gofmr
  - caption: Reproduction
    chapters:
      - file: notebooks/09_reproduce_sgc3
      - file: notebooks/10_reproduce_gofmr
  - caption: Further
    chapters:
      - file: notebooks/11_hybrid
      - file: notebooks/12_your_photos
  - caption: Reference
    chapters:
      - file: book/notation
      - file: book/papers
      - file: book/teaching
      - file: book/manual
      - file: book/benchmarks
      - file: book/speed
      - file: book/api
      - file: book/references
