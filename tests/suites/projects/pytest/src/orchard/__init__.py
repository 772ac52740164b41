import sys


def price(kilos):
    return kilos * 3


def main():
    print(price(int(sys.argv[1])))
    return 4
