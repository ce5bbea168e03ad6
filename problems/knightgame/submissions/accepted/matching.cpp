// Pair up as many squares as can be, a knight's move apart, and always move to the partner.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

int rows, cols;
std::vector<int> partner;

bool findPartner(int square, std::vector<bool>& tried) {
    for (int other = 0; other < rows * cols; other++) {
        bool isMove = std::abs((square / cols - other / cols) * (square % cols - other % cols)) == 2;
        if (!isMove || tried[other]) continue;
        tried[other] = true;
        if (partner[other] < 0 || findPartner(partner[other], tried)) {
            partner[square] = other;
            partner[other] = square;
            return true;
        }
    }
    return false;
}

int main() {
    std::cin >> rows >> cols;
    partner.assign(rows * cols, -1);
    for (int square = 0; square < rows * cols; square++) {
        std::vector<bool> tried(rows * cols);
        if ((square / cols + square % cols) % 2 == 0) findPartner(square, tried);
    }
    for (std::string knight; std::cin >> knight && knight != "resign";) {
        int to = partner[(std::stoi(knight.substr(1)) - 1) * cols + knight[0] - 'a'];
        std::cout << char('a' + to % cols) << to / cols + 1 << std::endl;
    }
}
