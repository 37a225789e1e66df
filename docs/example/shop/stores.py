class Store:
    """Where orders are kept."""

    def save(self, order):
        raise NotImplementedError

    def save_all(self, orders):
        for order in orders:
            self.save(order)


class FileStore(Store):
    def __init__(self, path):
        self.file = open(path, "a")

    def save(self, order):
        self.file.write(f"{order}\n")

    def close(self):
        self.file.close()
